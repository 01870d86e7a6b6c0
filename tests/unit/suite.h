/* Each test program defines add_tests(); suite.c supplies main(). */
#ifndef TS_TESTS_SUITE_H
#define TS_TESTS_SUITE_H

#include <check.h>

void add_tests(TCase *tests);

/* Runs a test once for each row of a table, with the row's number in _i. */
#define add_table_test(tests, test, table)                                                         \
    tcase_add_loop_test(tests, test, 0, (int)(sizeof(table) / sizeof((table)[0])))

#endif
