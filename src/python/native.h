/* What the files of the extension module tweetsent._native share. */
#ifndef TS_PYTHON_NATIVE_H
#define TS_PYTHON_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "support/array.h"
#include "tweetsent.h"

/* Sets the exception that matches `error`, and returns NULL. */
PyObject *raise_error(const ts_error *error);

/* ---- texts.c ---- */

/* A run of rows from a list, as the library takes them. It stays valid without the GIL, whatever
 * other threads do to the list. Start from all zero. */
typedef struct {
    PyObject *owners;
    TS_ARRAY(ts_text) texts;
    ts_bytes encoded; /* the UTF-8 of the strings that are not ASCII */
} text_batch;

/* Takes at least one row from `start` on, and none from `end` on. A missing value is blank. */
bool text_batch_fill(text_batch *batch, PyObject *list, Py_ssize_t start, Py_ssize_t end);
void text_batch_free(text_batch *batch);

/* None, NaN, and pandas' NA and NaT. -1 after an exception. */
int is_missing(PyObject *value);

/* ---- model.c ---- */

typedef struct {
    ts_classifier *classifier;
    ts_classify_options options;
} kept_classifier;

typedef struct {
    PyObject ob_base;
    ts_model *model;
    TS_ARRAY(kept_classifier) idle; /* touched only under the GIL */
} model_object;

extern PyTypeObject model_type;

/* Takes over `model`, or raises `error` when it is NULL. */
PyObject *wrap_model(ts_model *model, const ts_error *error);

/* ---- classify.c and train.c ---- */

PyObject *model_classify(model_object *self, PyObject *arguments);
PyObject *model_explain(model_object *self, PyObject *arguments);
PyObject *train(PyObject *module, PyObject *arguments);

#endif
