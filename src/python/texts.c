/* Lends Python's strings to the library. ASCII and bytes are used where they lie. */
#include "python/native.h"

#include <utf8proc.h>

/* Enough to keep the threads busy, and little enough that Ctrl-C is answered at once. */
enum { BATCH_ROWS = 1 << 16, BATCH_BYTES = 1 << 23 };
enum { MAX_UTF8_BYTES = 4, REPLACEMENT_CHARACTER = 0xFFFD };

int is_missing(PyObject *value) {
    if (value == Py_None)
        return 1;
    PyObject *differs = PyObject_RichCompare(value, value, Py_NE);
    if (!differs)
        return -1;
    int missing = PyObject_IsTrue(differs);
    if (missing < 0 && differs == value) { /* NA != NA is NA, which has no truth value */
        PyErr_Clear();
        missing = 1;
    }
    Py_DECREF(differs);
    return missing;
}

/* Python's own encoder would refuse the half surrogate pair that ends a cut-off tweet, and would
 * leave a copy inside the caller's string. */
static bool append_utf8(ts_bytes *bytes, PyObject *string) {
    Py_ssize_t length = PyUnicode_GET_LENGTH(string);
    if (!TS_RESERVE(*bytes, (size_t)length * MAX_UTF8_BYTES)) {
        PyErr_NoMemory();
        return false;
    }
    int kind = PyUnicode_KIND(string);
    const void *data = PyUnicode_DATA(string);
    utf8proc_uint8_t *const start = (utf8proc_uint8_t *)bytes->at + bytes->count, *end = start;
    for (Py_ssize_t i = 0; i < length; i++) {
        Py_UCS4 point = PyUnicode_READ(kind, data, i);
        if (point < 0x80) {
            *end++ = (utf8proc_uint8_t)point;
            continue;
        }
        if (Py_UNICODE_IS_SURROGATE(point)) {
            Py_UCS4 next = i + 1 < length ? PyUnicode_READ(kind, data, i + 1) : 0;
            bool paired = Py_UNICODE_IS_HIGH_SURROGATE(point) && Py_UNICODE_IS_LOW_SURROGATE(next);
            point = paired ? Py_UNICODE_JOIN_SURROGATES(point, next) : REPLACEMENT_CHARACTER;
            i += paired;
        }
        end += utf8proc_encode_char((utf8proc_int32_t)point, end);
    }
    bytes->count += (size_t)(end - start);
    return true;
}

static bool refuse_long_text(Py_ssize_t row) {
    PyErr_Format(PyExc_ValueError, "text %zd is longer than %d bytes; shorten or split it", row,
                 TS_MAX_TEXT_BYTES);
    return false;
}

/* Encoded text gets its length only, because `encoded` may still move. */
static bool lend(PyObject *item, Py_ssize_t row, ts_bytes *encoded, ts_text *text) {
    *text = (ts_text){0};
    if (PyUnicode_Check(item)) {
        size_t characters = (size_t)PyUnicode_GetLength(item), before = encoded->count;
        if (characters > TS_MAX_TEXT_BYTES)
            return refuse_long_text(row);
        if (PyUnicode_IS_ASCII(item))
            *text = (ts_text){PyUnicode_DATA(item), characters};
        else if (append_utf8(encoded, item))
            text->length = encoded->count - before;
        else
            return false;
    } else if (PyBytes_Check(item)) {
        *text = (ts_text){PyBytes_AS_STRING(item), (size_t)PyBytes_GET_SIZE(item)};
    } else if (is_missing(item) != 1) {
        PyErr_Format(PyExc_TypeError, "text %zd is of type %s; give str, bytes, None or NaN", row,
                     Py_TYPE(item)->tp_name);
        return false;
    }
    return text->length <= TS_MAX_TEXT_BYTES || refuse_long_text(row);
}

static void point_at_encoded(text_batch *batch) {
    size_t offset = 0;
    for (ts_text *text = batch->texts.at; offset < batch->encoded.count; text++) {
        if (!text->data) {
            text->data = batch->encoded.at + offset;
            offset += text->length;
        }
    }
}

bool text_batch_fill(text_batch *batch, PyObject *list, Py_ssize_t start, Py_ssize_t end) {
    batch->texts.count = batch->encoded.count = 0;
    if (PyErr_CheckSignals() < 0)
        return false;
    Py_XDECREF(batch->owners);
    batch->owners = PyList_GetSlice(list, start, TS_MIN(end, start + BATCH_ROWS));
    if (!batch->owners)
        return false;
    Py_ssize_t rows = PyList_GET_SIZE(batch->owners);
    if (!rows) {
        PyErr_SetString(PyExc_RuntimeError, "the list of texts shrank while it was being read");
        return false;
    }
    if (!TS_RESERVE(batch->texts, (size_t)rows)) {
        PyErr_NoMemory();
        return false;
    }
    size_t bytes = 0;
    for (Py_ssize_t i = 0; i < rows && bytes < BATCH_BYTES; i++) {
        ts_text *text = &batch->texts.at[batch->texts.count++];
        if (!lend(PyList_GET_ITEM(batch->owners, i), start + i, &batch->encoded, text))
            return false;
        bytes += text->length;
    }
    point_at_encoded(batch);
    return true;
}

void text_batch_free(text_batch *batch) {
    Py_XDECREF(batch->owners);
    free(batch->texts.at);
    free(batch->encoded.at);
}
