/* The extension module tweetsent._native, which _native.pyi documents. */
#include "python/native.h"

PyObject *raise_error(const ts_error *error) {
    if (PyErr_Occurred()) /* a signal's exception, which cancelled the work */
        return NULL;
    if (error->status == TS_ERROR_MEMORY)
        return PyErr_NoMemory();
    /* The message may quote a file name, which need not be UTF-8. */
    PyObject *message =
        PyUnicode_DecodeUTF8(error->message, (Py_ssize_t)strlen(error->message), "replace");
    bool from_system = error->status == TS_ERROR_SYSTEM;
    /* OSError picks its own subclass, such as FileNotFoundError, from the number. */
    PyObject *arguments = from_system ? Py_BuildValue("(iN)", error->system_errno, message)
                                      : Py_BuildValue("(N)", message);
    if (arguments)
        PyErr_SetObject(from_system ? PyExc_OSError : PyExc_ValueError, arguments);
    Py_XDECREF(arguments);
    return NULL;
}

static PyObject *load(PyObject *Py_UNUSED(module), PyObject *path) {
    PyObject *name;
    if (!PyUnicode_FSConverter(path, &name))
        return NULL;
    ts_error error;
    PyThreadState *thread = PyEval_SaveThread();
    ts_model *model = ts_model_load(PyBytes_AS_STRING(name), &error);
    PyEval_RestoreThread(thread);
    Py_DECREF(name);
    return wrap_model(model, &error);
}

static PyObject *builtin(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
    ts_error error;
    return wrap_model(ts_model_builtin(&error), &error);
}

static PyObject *default_settings(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
    PyObject *defaults = PyDict_New();
    const ts_setting *setting;
    for (size_t i = 0; defaults && (setting = ts_setting_at(i)); i++) {
        PyObject *value = PyUnicode_FromString(setting->default_value);
        if (!value || PyDict_SetItemString(defaults, setting->name, value) < 0)
            Py_CLEAR(defaults);
        Py_XDECREF(value);
    }
    return defaults;
}

static PyObject *missing(PyObject *Py_UNUSED(module), PyObject *value) {
    int answer = is_missing(value);
    return answer < 0 ? NULL : PyBool_FromLong(answer);
}

static PyMethodDef functions[] = {
    {"load", load, METH_O, NULL},
    {"builtin", builtin, METH_NOARGS, NULL},
    {"train", train, METH_VARARGS, NULL},
    {"default_settings", default_settings, METH_NOARGS, NULL},
    {"is_missing", missing, METH_O, NULL},
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "tweetsent._native", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddType(module, &model_type) < 0 ||
                   PyModule_AddStringConstant(module, "VERSION", ts_version()) < 0 ||
                   PyModule_AddIntConstant(module, "AUTO", TS_AUTO) < 0 ||
                   PyModule_AddIntConstant(module, "MAX_CLASSES", TS_MAX_CLASSES) < 0))
        Py_CLEAR(module);
    return module;
}
