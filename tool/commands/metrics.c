// SPDX-License-Identifier: GPL-2.0
#include <sys/stat.h>

#include "base/module.h"
#include "commands/commands.h"

int run_metrics(void)
{
	struct text metrics __cleared = {};
	struct stat file;
	int error;

	/* Without root, a module that is there would pass for one that is not. */
	if (module_is_loaded() && access(DEBUGFS_DIR "/metrics", R_OK) && errno == EACCES)
		die("metrics needs root; use sudo");
	if (options.file && !lstat(options.file, &file) && !S_ISREG(file.st_mode))
		misuse("%s is not a regular file, and would be replaced by one; name a file such as DIRECTORY/ib_linkmon.prom",
		       options.file);

	module_metrics(&metrics, false);
	if (!options.file)
		return fputs(metrics.bytes, stdout) < 0;
	error = replace_file(options.file, &metrics, 0644, true);
	if (error)
		die("cannot write %s: %s", options.file, strerror(-error));
	return 0;
}
