#include "report/page.h"

#include "support/embed.h"
#include "support/text.h"

TS_EMBED(style_sheet, "src/report/page.css")

void page_begin(document *out, const char *title) {
    put(out,
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" "
        "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
        "<title>%s - tweetsent</title>\n<style>\n%s</style>\n</head>\n"
        "<body>\n<header>\n<h1>%s</h1>\n<p>",
        title, style_sheet().data, title);
}

void page_body(document *out) {
    put(out, "</p>\n</header>\n<main>\n");
}

void page_end(document *out) {
    put(out, "</main>\n<footer>tweetsent %s</footer>\n</body>\n</html>\n", ts_version());
}

void put_file_names(document *out, const char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        put(out, "%s", i ? ", " : "");
        put_plain(out, ts_text_of(strcmp(paths[i], "-") == 0 ? "stdin" : basename(paths[i])));
    }
}

void put_tile(document *out, const char *name, const char *value, const char *remark) {
    put(out, "<div class=\"tile\"><h2>");
    put_html(out, ts_text_of(name));
    put(out, "</h2><strong>%s</strong><p>%s</p></div>\n", value, remark);
}

void card_begin(document *out, const char *css_class, const char *title, const char *remark) {
    put(out, "<section class=\"card %s\">\n<h2>%s</h2>\n<p class=\"remark\">%s</p>\n", css_class,
        title, remark);
}

void card_end(document *out) {
    put(out, "</section>\n");
}

void put_lines(document *out, document *plain, const char *open, const char *close) {
    for (ts_text rest = document_text(plain); rest.length;) {
        put(out, "%s", open);
        put_html(out, ts_text_take(&rest, '\n'));
        put(out, "%s\n", close);
    }
    document_release(plain, out);
}
