/* The type Model: a ts_model and its idle classifiers. _native.pyi documents the methods. */
#include "python/native.h"

PyObject *wrap_model(ts_model *model, const ts_error *error) {
    if (!model)
        return raise_error(error);
    model_object *self = (model_object *)PyType_GenericAlloc(&model_type, 0);
    if (self)
        self->model = model;
    else
        ts_model_free(model);
    return (PyObject *)self;
}

static PyObject *model_new(PyTypeObject *Py_UNUSED(type), PyObject *arguments,
                           PyObject *Py_UNUSED(keywords)) {
    const char *bytes;
    Py_ssize_t size;
    if (!PyArg_ParseTuple(arguments, "y#", &bytes, &size))
        return NULL;
    ts_error error;
    return wrap_model(ts_model_from_buffer(bytes, (size_t)size, &error), &error);
}

static void model_free(model_object *self) {
    for (size_t i = 0; i < self->idle.count; i++)
        ts_classifier_free(self->idle.at[i].classifier);
    free(self->idle.at);
    ts_model_free(self->model);
    Py_TYPE(self)->tp_free(self);
}

static PyObject *model_reduce(model_object *self, PyObject *Py_UNUSED(nothing)) {
    size_t size;
    const char *bytes = ts_model_bytes(self->model, &size);
    return Py_BuildValue("O(y#)", &model_type, bytes, (Py_ssize_t)size);
}

static PyObject *model_save(model_object *self, PyObject *path) {
    PyObject *name;
    if (!PyUnicode_FSConverter(path, &name))
        return NULL;
    ts_error error;
    PyThreadState *thread = PyEval_SaveThread();
    bool saved = ts_model_save(self->model, PyBytes_AS_STRING(name), &error);
    PyEval_RestoreThread(thread);
    Py_DECREF(name);
    return saved ? Py_NewRef(Py_None) : raise_error(&error);
}

static PyObject *model_setting(model_object *self, PyObject *arguments) {
    const char *name;
    if (!PyArg_ParseTuple(arguments, "s", &name))
        return NULL;
    char value[TS_MAX_NAME_BYTES + 1];
    if (!ts_options_get(&ts_model_describe(self->model)->options, name, value))
        return PyErr_Format(PyExc_KeyError, "%s", name);
    return PyUnicode_FromString(value);
}

static PyObject *strings(const char *const *names, size_t count) {
    PyObject *list = PyList_New((Py_ssize_t)count);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *name = PyUnicode_FromString(names[i]);
        if (name)
            PyList_SET_ITEM(list, (Py_ssize_t)i, name);
        else
            Py_CLEAR(list);
    }
    return list;
}

static PyObject *model_class_names(model_object *self, PyObject *Py_UNUSED(nothing)) {
    const ts_model_info *info = ts_model_describe(self->model);
    return strings(info->class_names, info->class_count);
}

static PyObject *model_term_names(model_object *self, PyObject *Py_UNUSED(nothing)) {
    const ts_model_info *info = ts_model_describe(self->model);
    return strings(info->term_names, info->term_count);
}

static PyObject *model_validation_result(model_object *self, PyObject *Py_UNUSED(nothing)) {
    return PyFloat_FromDouble(ts_model_describe(self->model)->validation_result);
}

static PyMethodDef model_methods[] = {
    {"__reduce__", (PyCFunction)model_reduce, METH_NOARGS, NULL},
    {"save", (PyCFunction)model_save, METH_O, NULL},
    {"setting", (PyCFunction)model_setting, METH_VARARGS, NULL},
    {"class_names", (PyCFunction)model_class_names, METH_NOARGS, NULL},
    {"term_names", (PyCFunction)model_term_names, METH_NOARGS, NULL},
    {"validation_result", (PyCFunction)model_validation_result, METH_NOARGS, NULL},
    {"classify", (PyCFunction)model_classify, METH_VARARGS, NULL},
    {"explain", (PyCFunction)model_explain, METH_VARARGS, NULL},
    {0},
};

PyTypeObject model_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "tweetsent._native.Model",
    .tp_basicsize = sizeof(model_object),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = model_new,
    .tp_dealloc = (destructor)model_free,
    .tp_methods = model_methods,
};
