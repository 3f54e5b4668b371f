# SPDX-License-Identifier: GPL-2.0
# What every awk program shares.

function port_file(port, name) {
	sub(/\//, "/ports/", port)
	return ENVIRON["FILES"] "/devices/" port "/" name
}

# Fills status[KEY], and keys[] in the file's order. Returns how many; 0 if the port has gone.
function read_status(port,    file, line, colon, count) {
	file = port_file(port, "status")
	while ((getline line <file) > 0) {
		colon = index(line, ": ")
		keys[++count] = substr(line, 1, colon - 1)
		status[keys[count]] = substr(line, colon + 2)
	}
	close(file)
	return count + 0
}

# Fills wanted[] from the PORT arguments. Returns how many there are.
function read_wanted(    count, words, i, total) {
	count = split(ENVIRON["WANTED"], words, /[, \t\r\n]+/)
	for (i = 1; i <= count; i++)
		if (words[i] != "") {
			wanted[tolower(words[i])] = words[i]
			total++
		}
	return total + 0
}

# Whether an argument names this port or its device. Notes in found[] which ones did.
function is_wanted(port,    device) {
	device = port = tolower(port)
	sub(/\/[^\/]*$/, "", device)
	if (port in wanted)
		found[port]
	if (device in wanted)
		found[device]
	return port in wanted || device in wanted
}

function refuse_unfound(    name, failed) {
	for (name in wanted)
		if (!(name in found)) {
			note("no port is called '" wanted[name] "'; 'ib-linkmon status' lists them")
			failed = 1
		}
	if (failed)
		exit 2
}

function note(text) {
	print "ib-linkmon: " text >"/dev/stderr"
}

# Of the record in $0.
function value_of(key) {
	return match($0, " " key "=[^ ]*") ? substr($0, RSTART + length(key) + 2, RLENGTH - length(key) - 2) : ""
}
