/* Unit tests of the parts in plain C.  */

#ifndef UNIT_H
#define UNIT_H

#include "support/plain.h"

#define EXPECT(condition) expect (condition, #condition, __FILE__, __LINE__)
#define RUN(test) run (test, #test)

void expect (bool holds, const char *condition, const char *file, int line);
void run (void (*test) (void), const char *name);

void test_fields (void);
void test_models (void);
void test_settings (void);
void test_solver (void);

#endif
