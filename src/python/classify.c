/* Model.classify and Model.explain. */
#include "python/native.h"

/* For "O&": (threshold, min_confidence, binary, threads), with -1 for TS_AUTO. */
static int to_options(PyObject *tuple, ts_classify_options *options) {
    int binary = 0;
    int parsed = PyArg_ParseTuple(tuple, "ddpi", &options->threshold, &options->min_confidence,
                                  &binary, &options->threads);
    options->binary = binary;
    return parsed;
}

static bool same_options(const ts_classify_options *a, const ts_classify_options *b) {
    return a->threshold == b->threshold && a->min_confidence == b->min_confidence &&
           a->binary == b->binary && a->threads == b->threads;
}

/* A classifier remembers the words that it has seen, so it is kept between calls. It serves one
 * thread at a time, so a call takes it out of the model, or makes another when none is idle. */
static bool borrow_classifier(model_object *self, kept_classifier *kept) {
    if (self->idle.count) {
        kept_classifier last = self->idle.at[--self->idle.count];
        if (same_options(&last.options, &kept->options)) {
            kept->classifier = last.classifier;
            return true;
        }
        ts_classifier_free(last.classifier);
    }
    ts_error error;
    kept->classifier = ts_classifier_new(self->model, &kept->options, &error);
    return kept->classifier || raise_error(&error);
}

static void return_classifier(model_object *self, kept_classifier kept, bool succeeded) {
    if (!succeeded || !TS_PUSH(self->idle, kept))
        ts_classifier_free(kept.classifier);
}

/* Where the answers go. Each but `labels` may be NULL. */
typedef struct {
    int8_t *labels;
    double *values;
    double *probabilities;
    size_t class_count;
} columns;

static bool classify_batch(ts_classifier *classifier, const text_batch *batch, columns out,
                           size_t first_row) {
    size_t rows = batch->texts.count;
    ts_prediction *predictions = malloc(rows * sizeof *predictions);
    if (!predictions)
        return PyErr_NoMemory();
    double *probabilities =
        out.probabilities ? out.probabilities + first_row * out.class_count : NULL;
    ts_error error;

    PyThreadState *thread = PyEval_SaveThread();
    bool ok = ts_classify(classifier, batch->texts.at, rows, predictions, probabilities, &error);
    for (size_t i = 0; ok && i < rows; i++) {
        out.labels[first_row + i] = (int8_t)predictions[i].label;
        if (out.values)
            out.values[first_row + i] = predictions[i].value;
    }
    PyEval_RestoreThread(thread);

    free(predictions);
    return ok || raise_error(&error);
}

static bool classify_list(model_object *self, kept_classifier kept, PyObject *list, Py_ssize_t rows,
                          columns out) {
    if (!borrow_classifier(self, &kept))
        return false;
    text_batch batch = {0};
    bool ok = true;
    for (Py_ssize_t row = 0; ok && row < rows; row += (Py_ssize_t)batch.texts.count)
        ok = text_batch_fill(&batch, list, row, rows) &&
             classify_batch(kept.classifier, &batch, out, (size_t)row);
    text_batch_free(&batch);
    return_classifier(self, kept, ok);
    return ok;
}

static void *contents(PyObject *buffer) {
    return PyByteArray_GET_SIZE(buffer) ? PyByteArray_AS_STRING(buffer) : NULL;
}

PyObject *model_classify(model_object *self, PyObject *arguments) {
    PyObject *list;
    kept_classifier kept = {.options = ts_classify_options_default()};
    int want_values, want_probabilities;
    if (!PyArg_ParseTuple(arguments, "O!O&pp", &PyList_Type, &list, to_options, &kept.options,
                          &want_values, &want_probabilities))
        return NULL;

    size_t class_count = ts_model_describe(self->model)->class_count;
    Py_ssize_t rows = PyList_GET_SIZE(list), column = rows * (Py_ssize_t)sizeof(double);
    PyObject *labels = PyByteArray_FromStringAndSize(NULL, rows);
    PyObject *values = PyByteArray_FromStringAndSize(NULL, want_values ? column : 0);
    PyObject *probabilities = PyByteArray_FromStringAndSize(
        NULL, want_probabilities ? column * (Py_ssize_t)class_count : 0);
    PyObject *result = NULL;
    if (labels && values && probabilities) {
        columns out = {(int8_t *)PyByteArray_AS_STRING(labels), contents(values),
                       contents(probabilities), class_count};
        if (classify_list(self, kept, list, rows, out))
            result = PyTuple_Pack(3, labels, values, probabilities);
    }
    Py_XDECREF(labels);
    Py_XDECREF(values);
    Py_XDECREF(probabilities);
    return result;
}

/* A list, which is empty for NULL. */
static PyObject *numbers(const double *values, size_t count) {
    PyObject *list = PyList_New(values ? (Py_ssize_t)count : 0);
    for (size_t i = 0; list && values && i < count; i++) {
        PyObject *number = PyFloat_FromDouble(values[i]);
        if (number)
            PyList_SET_ITEM(list, (Py_ssize_t)i, number);
        else
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *describe_tokens(const ts_explanation *explanation, const ts_model_info *info) {
    PyObject *list = PyList_New((Py_ssize_t)explanation->token_count);
    for (size_t i = 0; list && i < explanation->token_count; i++) {
        const ts_token_explanation *token = &explanation->tokens[i];
        PyObject *row = Py_BuildValue("s#NNN", token->text.data, (Py_ssize_t)token->text.length,
                                      PyBool_FromLong(token->negated),
                                      numbers(token->pushes, info->score_count),
                                      numbers(token->counts, info->sum_count));
        if (row)
            PyList_SET_ITEM(list, (Py_ssize_t)i, row);
        else
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *explain_text(ts_classifier *classifier, const ts_model_info *info, ts_text text) {
    ts_error error;
    PyThreadState *thread = PyEval_SaveThread();
    const ts_explanation *why = ts_explain(classifier, text, &error);
    PyEval_RestoreThread(thread);
    if (!why)
        return raise_error(&error);
    return Py_BuildValue("idNNNN", why->prediction.label, why->prediction.value,
                         describe_tokens(why, info), numbers(why->bias, info->score_count),
                         numbers(why->scores, info->score_count),
                         numbers(why->x, info->term_count));
}

PyObject *model_explain(model_object *self, PyObject *arguments) {
    PyObject *list, *result = NULL;
    kept_classifier kept = {.options = ts_classify_options_default()};
    if (!PyArg_ParseTuple(arguments, "O!O&", &PyList_Type, &list, to_options, &kept.options))
        return NULL;
    text_batch batch = {0};
    if (text_batch_fill(&batch, list, 0, 1) && borrow_classifier(self, &kept)) {
        result = explain_text(kept.classifier, ts_model_describe(self->model), batch.texts.at[0]);
        return_classifier(self, kept, result);
    }
    text_batch_free(&batch);
    return result;
}
