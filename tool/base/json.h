/* SPDX-License-Identifier: GPL-2.0 */
/* JSON, with the type of every key. */
#ifndef TOOL_JSON_H
#define TOOL_JSON_H

#include <json-c/json_object.h>

#include "base/module.h"

struct json_object *json_report(void);
struct json_object *json_add_array(struct json_object *object, const char *key);
struct json_object *json_append_object(struct json_object *array);
void json_add(struct json_object *object, const char *key, struct json_object *value);
void json_add_text(struct json_object *object, const char *key, const char *text);
void json_add_status(struct json_object *object, const struct port *port);
void json_add_record_key(struct json_object *object, const char *key, char *value, bool is_count);
void json_print(struct json_object *object);

#endif
