"""The pictures of the manual; run by scripts/screenshots. Arguments pick pictures by name."""

import sys
from pathlib import Path

from driver import SOURCE_DIR, App, enter_session, run, set_up_gtk

IMAGES = SOURCE_DIR / "docs" / "images"


def select_largest_run(app):
    app.click(app.find_text("time-128"))


def select_slowest_routine(app):
    select_largest_run(app)
    app.press("Flat List")
    app.click(app.find("transpose_orbitals", tables=True))


def limit_slowdown(app):
    app.click(app.find("Max Slowdown (%)", "text"))
    app.type("5")
    app.key("Return")
    app.wait_until_gone("Undo")


def list_gaps(app):
    app.press("Longest Gaps")


def edit_a_series(app):
    app.key("ctrl+e")
    app.focus("Export Figure")
    app.key("alt+p")
    app.tab_to("list item", "Measured")
    app.key("Return")
    app.type("BigDFT")
    # With no window manager the editor lies in the corner, so it is made to cover its parent.
    editor = run("xdotool", "getwindowfocus").strip()
    run("xdotool", "windowsize", "--sync", editor, *app.screenshot().size)
    app.settle()


# File, example, view, and what is done there.
PICTURES = [
    ("overview", "bigdft-scaling", "summary", select_largest_run),
    ("routines", "bigdft-scaling", "tree", None),
    ("categories", "bigdft-scaling", "breakdown", None),
    ("balance", "bigdft-scaling", "work", select_largest_run),
    ("scaling", "bigdft-scaling", "scaling", None),
    ("frequency", "gpu-sweep", "sweep", None),
    ("timeline", "gpu-trace", "timeline", None),
    ("limits", "amd-workloads.gnomon", "limits", None),
    ("memory", "amd-workloads.gnomon", "memory", None),
    ("metrics", "amd-workloads.gnomon", "metrics", None),
    ("roofline", "amd-workloads.gnomon", "roofline", None),
    ("figure-editor", "bigdft-scaling", "scaling", edit_a_series),
    ("guide-routine", "bigdft-scaling", "tree", select_slowest_routine),
    ("guide-clocks", "gpu-sweep", "optimum", limit_slowdown),
    ("guide-gaps", "gpu-trace", "activity", list_gaps),
]


def start():
    """With no settings but the font of figures, which does not follow that of the window."""
    settings = Path.home() / ".config" / "glib-2.0" / "settings" / "keyfile"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text("[org/gnomon/Gnomon]\nexport-options={'font': 'Cantarell'}\n")
    return App(env={"GSETTINGS_BACKEND": "keyfile"})


def take(name, example, view, prepare):
    app = start()
    try:
        app.action("open-uri", f"<'resource:///org/gnomon/Gnomon/examples/{example}'>")
        app.wait(lambda: app.is_enabled("export-report"), "the overview")
        app.show_view(view)
        if prepare is not None:
            prepare(app)
        app.move(0, 0)
        app.screenshot().quantize(256, dither=0).save(IMAGES / f"{name}.png", optimize=True)
        if prepare is edit_a_series:
            app.dismiss("Export Figure")
    finally:
        app.close()


def main():
    enter_session()
    set_up_gtk(font_name="Cantarell 11")  # GNOME's, which a bare X server does not choose.
    for picture in PICTURES:
        if picture[0] in sys.argv[1:] or len(sys.argv) == 1:
            take(*picture)


if __name__ == "__main__":
    main()
