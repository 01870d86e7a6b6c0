/* The function train(). */
#include "python/native.h"

/* The library's progress callback, which lets Ctrl-C in. `context` holds the saved thread. */
static bool no_signal_raised(void *context, const char *Py_UNUSED(stage), double Py_UNUSED(done)) {
    PyThreadState **thread = context;
    PyEval_RestoreThread(*thread);
    bool go_on = !PyErr_Occurred() && PyErr_CheckSignals() == 0;
    *thread = PyEval_SaveThread();
    return go_on;
}

static bool apply_settings(ts_options *options, PyObject *settings) {
    PyObject *key, *item;
    for (Py_ssize_t position = 0; PyDict_Next(settings, &position, &key, &item);) {
        const char *name, *value;
        if (!PyArg_Parse(key, "s", &name) || !PyArg_Parse(item, "s", &value))
            return false;
        ts_error error;
        if (!ts_options_set(options, name, value, &error))
            return raise_error(&error);
    }
    return true;
}

static bool add_rows(ts_trainer *trainer, PyObject *list, const Py_buffer *targets,
                     PyThreadState **thread) {
    Py_ssize_t rows = targets->len / (Py_ssize_t)sizeof(double);
    text_batch batch = {0};
    bool ok = true;
    for (Py_ssize_t row = 0; ok && row < rows; row += (Py_ssize_t)batch.texts.count) {
        if (!(ok = text_batch_fill(&batch, list, row, rows)))
            break;
        ts_error error;
        *thread = PyEval_SaveThread();
        ok = ts_trainer_add(trainer, batch.texts.at, (const double *)targets->buf + row,
                            batch.texts.count, &error);
        PyEval_RestoreThread(*thread);
        if (!ok)
            raise_error(&error);
    }
    text_batch_free(&batch);
    return ok;
}

static PyObject *fit(ts_trainer *trainer, PyObject *class_names, PyThreadState **thread) {
    const char *names[TS_MAX_CLASSES];
    Py_ssize_t name_count = PyTuple_GET_SIZE(class_names);
    if (name_count > TS_MAX_CLASSES)
        return PyErr_Format(PyExc_ValueError, "more than %d classes", TS_MAX_CLASSES);
    for (Py_ssize_t i = 0; i < name_count; i++)
        if (!PyArg_Parse(PyTuple_GET_ITEM(class_names, i), "s", &names[i]))
            return NULL;

    ts_error error;
    *thread = PyEval_SaveThread();
    ts_model *model = ts_trainer_fit(trainer, names, (size_t)name_count, NULL, &error);
    PyEval_RestoreThread(*thread);
    if (PyErr_Occurred()) {
        ts_model_free(model);
        return NULL;
    }
    return wrap_model(model, &error);
}

PyObject *train(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *texts, *class_names, *settings, *base, *model = NULL;
    Py_buffer targets;
    const char *corpus;
    if (!PyArg_ParseTuple(arguments, "O!y*O!O!Oz", &PyList_Type, &texts, &targets, &PyTuple_Type,
                          &class_names, &PyDict_Type, &settings, &base, &corpus))
        return NULL;

    PyThreadState *thread = NULL;
    ts_options options = ts_options_default();
    options.base = Py_IS_TYPE(base, &model_type) ? ((model_object *)base)->model : NULL;
    options.progress = no_signal_raised;
    options.progress_context = &thread;
    if (apply_settings(&options, settings)) {
        ts_error error;
        ts_trainer *trainer = ts_trainer_new(&options, &error);
        if (!trainer || (corpus && !ts_trainer_name_corpus(trainer, corpus, &error)))
            raise_error(&error);
        else if (add_rows(trainer, texts, &targets, &thread))
            model = fit(trainer, class_names, &thread);
        ts_trainer_free(trainer);
    }
    PyBuffer_Release(&targets);
    return model;
}
