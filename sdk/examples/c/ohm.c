// A checker in C, with nothing but libc: Ohm's law, held to a voltage limit.
//
//   clang --target=wasm32-wasi -O2 -s -o ohm.wasm ohm.c
//   threadrev plugin run ohm.wasm < request.json
//
// It is a command module: main runs once, in a fresh instance, for each request.

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define IDENTITY "\"checker\":\"ohm\",\"version\":\"1\""
#define NUMBER(name, unit) "\"" name "\":{\"type\":\"number\",\"minimum\":0,\"unit\":\"" unit "\"}"

static const char description[] =
    "{\"name\":\"ohm\",\"version\":\"1\",\"doc\":\"Voltage across a resistance: V = I*R.\","
    "\"inputs\":{\"type\":\"object\",\"required\":[\"I_A\",\"R_ohm\",\"limit_V\"],\"properties\":{"
    NUMBER("I_A", "A") "," NUMBER("R_ohm", "ohm") "," NUMBER("limit_V", "V") "}},"
    "\"outputs\":{\"type\":\"object\",\"required\":[\"drop_V\"],\"properties\":{"
    NUMBER("drop_V", "V") "}}}";

static char request[1 << 16];

// A request that cannot be served is still answered, with an error.
static _Noreturn void refuse(const char *field, const char *reason) {
  printf("{" IDENTITY ",\"error\":\"%s: %s\"}", field, reason);
  exit(0);
}

// member returns the text after "name":, or NULL. A search is enough for flat,
// numeric inputs; a checker with richer ones needs a JSON library.
static const char *member(const char *name) {
  char key[32];
  int length = snprintf(key, sizeof key, "\"%s\"", name);
  for (const char *at = request; (at = strstr(at, key));) {
    at += length;
    at += strspn(at, " \t\r\n");
    if (*at == ':') return at + 1;
  }
  return NULL;
}

static double input(const char *name) {
  const char *text = member(name);
  if (!text) refuse(name, "is required");
  char *end;
  double value = strtod(text, &end);
  if (end == text || !isfinite(value) || value < 0) refuse(name, "must be a finite number, at least 0");
  return value;
}

int main(void) {
  if (fread(request, 1, sizeof request, stdin) == sizeof request) refuse("request", "is too long");
  if (!member("inputs") && member("describe")) {
    fputs(description, stdout);
    return 0;
  }

  double current = input("I_A"), resistance = input("R_ohm"), limit = input("limit_V");
  double drop = current * resistance;
  if (!isfinite(drop)) refuse("drop_V", "is not a finite number");

  printf("{" IDENTITY ",\"outputs\":{\"drop_V\":%.17g},\"error\":null,"
         "\"checks\":[{\"name\":\"within_limit\",\"pass\":%s,\"expected\":%.17g,\"actual\":%.17g}]}",
         drop, drop <= limit ? "true" : "false", limit, drop);
  return 0;
}
