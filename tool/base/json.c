// SPDX-License-Identifier: GPL-2.0
#include <math.h>
#include <sys/utsname.h>

#include "base/json.h"
#include "core/base/text.h"
#include "core/decode/counters.h"

/* The keys of status and of records that hold numbers, as the error counters also do. Sorted. */
static const char *const number_keys[] = {
	"cable_age_s",
	"corrected_bits",
	"count",
	"downtime_s",
	"drops",
	"effective_ber",
	"effective_errors",
	"first_seq",
	"frames",
	"index",
	"lane_mbps",
	"last_seq",
	"lid",
	"local",
	"member_drops",
	"mtu",
	"of_seq",
	"outage_ms",
	"pause_frames",
	"rate_mbps",
	"raw_ber",
	"raw_speed",
	"raw_width",
	"reading_age_ms",
	"records",
	"remote",
	"resets",
	"risen_min",
	"seq",
	"share",
	"sm_lid",
	"status",
	"step_ms",
	"symbol_ber",
	"symbol_errors",
	"temperature_c",
	"uid",
	"uptime",
	"was_ber",
	"was_mbps",
	"within_ms",
};

static int compare_key(const void *key, const void *row)
{
	return strcmp(key, *(const char *const *)row);
}

static bool is_number_key(const char *key)
{
	return bsearch(key, number_keys, ARRAY_SIZE(number_keys), sizeof(*number_keys),
		       compare_key);
}

static bool is_counter(const char *key)
{
	for (int i = 0; i < LINKMON_RECORDED_COUNTERS; i++)
		if (!strcmp(key, linkmon_counters_name(i)))
			return true;
	return false;
}

/* JSON's null, unless @text is a plain decimal number. */
static struct json_object *number(const char *text)
{
	char *end, *after;
	s64 whole = strtoll(text, &end, 10);
	char *plain __freed = NULL;

	if (end == text)
		return NULL;
	if (!*end)
		return json_object_new_int64(whole);
	if (*end != '.' || !isdigit((u8)end[1]) || !isfinite(strtod(text, &after)) || *after)
		return NULL;
	plain = printed("%s%llu%s", *text == '-' ? "-" : "", whole < 0 ? -(u64)whole : whole, end);
	return json_object_new_double_s(strtod(plain, NULL), plain);
}

static bool is_list_key(const char *key)
{
	return strstr(key, "_dbm") || !strcmp(key, "fec_histogram");
}

static struct json_object *numbers(const char *list)
{
	struct json_object *array = must(json_object_new_array());
	char *copy __freed = printed("%s", list), *rest = copy, *each;

	while ((each = strsep(&rest, ",")))
		json_object_array_add(array, number(each));
	return array;
}

void json_add(struct json_object *object, const char *key, struct json_object *value)
{
	json_object_object_add(object, key, value);
}

/* NULL gives null. */
void json_add_text(struct json_object *object, const char *key, const char *text)
{
	json_add(object, key, text ? json_object_new_string(text) : NULL);
}

/* What each command's output begins with. */
struct json_object *json_report(void)
{
	struct json_object *report = must(json_object_new_object());
	static struct utsname host;

	if (!host.nodename[0])
		uname(&host);
	json_add_text(report, "host", printable(host.nodename));
	return report;
}

struct json_object *json_add_array(struct json_object *object, const char *key)
{
	struct json_object *array = must(json_object_new_array());

	json_add(object, key, array);
	return array;
}

struct json_object *json_append_object(struct json_object *array)
{
	struct json_object *object = must(json_object_new_object());

	json_object_array_add(array, object);
	return object;
}

static bool is_absent(const char *value)
{
	size_t length = str_has_prefix(value, "none") ?: str_has_prefix(value, "unknown");

	return length && (!value[length] || str_has_prefix(value + length, " ("));
}

static struct json_object *status_value(const struct port *port, const struct field *field)
{
	if (!strcmp(field->key, "netdev") ? !port->netdev : is_absent(field->value))
		return NULL;
	if (is_list_key(field->key))
		return numbers(field->value);
	return is_number_key(field->key) ? number(field->value) :
					   json_object_new_string(field->value);
}

void json_add_status(struct json_object *object, const struct port *port)
{
	/* A large host has tens of thousands of keys, so they are neither copied nor looked up. */
	for (size_t i = 0; i < port->field_count; i++)
		json_object_object_add_ex(object, port->fields[i].key,
					  status_value(port, &port->fields[i]),
					  JSON_C_OBJECT_ADD_KEY_IS_NEW |
						  JSON_C_OBJECT_KEY_IS_CONSTANT);
}

/* Every key of a "transport" line is a count, under its driver's name. */
void json_add_record_key(struct json_object *object, const char *key, char *value, bool is_count)
{
	if (!strcmp(key, "findings")) {
		struct json_object *codes = json_add_array(object, key);

		for (const char *code; (code = strsep(&value, ",")) && !is_absent(code);)
			json_object_array_add(codes, json_object_new_string(code));
	} else if (is_list_key(key)) {
		json_add(object, key, numbers(value));
	} else if (is_count || is_number_key(key) || is_counter(key)) {
		json_add(object, key, number(value));
	} else {
		json_add_text(object, key, linkmon_text_decode(value) ? printable(value) : NULL);
	}
}

/* On one line. Frees @object. */
void json_print(struct json_object *object)
{
	puts(json_object_to_json_string_ext(object, JSON_C_TO_STRING_NOSLASHESCAPE));
	json_object_put(object);
}
