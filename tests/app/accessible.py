"""What a screen reader sees of a program, asked for straight over the AT-SPI bus.

libatspi's client is not used. It waits for each answer before it asks the next question, which on
a busy machine takes many seconds a window, and its cache can crash when widgets come and go.
"""

import collections
import contextlib
import functools

import gi
from gi.repository import Gio, GLib

ACCESSIBLE = "org.a11y.atspi.Accessible"
PROPERTIES = "org.freedesktop.DBus.Properties"
REGISTRY = "org.a11y.atspi.Registry"
ROOT = "/org/a11y/atspi/accessible/root"
ROLE_SWITCH = 130
STATE_SELECTED = 23
WINDOW_COORDINATES = 1

Box = collections.namedtuple("Box", "x y width height")


class Widget:
    """Its name, role and children are as they were when it was read."""

    def __init__(self, owner, path, parent=None, index=0):
        self.owner, self.path, self.parent, self.index = owner, path, parent, index
        self.name = self.role = ""
        self.children = []

    def __eq__(self, other):
        return (self.owner, self.path) == (other.owner, other.path)

    def __hash__(self):
        return hash((self.owner, self.path))

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()

    def _ask(self, interface, method, signature, *arguments):
        return call(self.owner, self.path, interface, method, GLib.Variant(signature, arguments))

    @property
    def description(self):
        return self._ask(PROPERTIES, "Get", "(ss)", ACCESSIBLE, "Description")

    def _get_extents(self):
        return Box(*self._ask("org.a11y.atspi.Component", "GetExtents", "(u)", WINDOW_COORDINATES))

    @property
    def window(self):
        return self if self.parent.parent is None else self.parent.window

    @property
    def box(self):
        """From the outer corner of its window. GTK 4.22 leaves out the borders and paddings around
        a widget. That of the window is put back; the others come to less than half a control in
        the main window, but to more in a dialog."""
        box, frame, content = (widget._get_extents()
                               for widget in (self, self.window, self.window.children[0]))
        border = (frame.width - content.width) // 2 if content.x == frame.x else 0
        return box._replace(x=box.x - frame.x + border, y=box.y - frame.y + border)

    @property
    def is_selected(self):
        return bool(call(self.owner, self.path, ACCESSIBLE, "GetState")[0] >> STATE_SELECTED & 1)

    def activate(self):
        self._ask("org.a11y.atspi.Action", "DoAction", "(i)", 0)

    def select(self):
        self.parent._ask("org.a11y.atspi.Selection", "SelectChild", "(i)", self.index)

    def set_text(self, text):
        self._ask("org.a11y.atspi.EditableText", "SetTextContents", "(s)", text)


@functools.cache
def connect():
    address = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1)[0]
    flags = Gio.DBusConnectionFlags
    bus = Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)
    # GTK 4.22 announces nothing until it knows of a listener.
    bus.call_sync(REGISTRY, "/org/a11y/atspi/registry", REGISTRY, "RegisterEvent",
                  GLib.Variant("(sass)", ("object:state-changed:focused", [], "")), None, 0, -1)
    return bus


@functools.cache
def name_role(number):
    gi.require_version("Atspi", "2.0")
    from gi.repository import Atspi
    # That is what GTK 4.8 calls a switch.
    return "check box" if number == ROLE_SWITCH else Atspi.role_get_name(number)


def call(owner, path, interface, method, arguments=None):
    return connect().call_sync(owner, path, interface, method, arguments, None, 0, -1)[0]


def find_owner(pid):
    """The bus name of that process, once the registry lists it. GTK 4.8 fails if asked earlier."""
    bus = "org.freedesktop.DBus", "/org/freedesktop/DBus", "org.freedesktop.DBus"
    for name, _ in call(REGISTRY, ROOT, ACCESSIBLE, "GetChildren"):
        with contextlib.suppress(GLib.Error):  # Another program went away meanwhile.
            if call(*bus, "GetConnectionUnixProcessID", GLib.Variant("(s)", (name,))) == pid:
                return name
    return None


def ask_all(widgets, interface, method, arguments=lambda widget: None):
    """Returns a function that waits for the answers, and leaves out widgets that have gone."""
    context, answers = GLib.MainContext(), {}

    def answered(bus, result, number):
        try:
            answers[number] = bus.call_finish(result)[0]
        except GLib.Error:
            answers[number] = None

    def collect():
        while len(answers) < len(widgets):
            context.iteration(True)
        return [(widget, answers[number]) for number, widget in enumerate(widgets)
                if answers[number] is not None]

    context.push_thread_default()
    for number, widget in enumerate(widgets):
        connect().call(widget.owner, widget.path, interface, method, arguments(widget), None, 0,
                       -1, None, answered, number)
    context.pop_thread_default()
    return collect


def ask_property(widgets, name):
    return ask_all(widgets, PROPERTIES, "Get", lambda _: GLib.Variant("(ss)", (ACCESSIBLE, name)))


def read(owner, enters, path=ROOT):
    """The tree of the program with that bus name, below the widgets that enters() accepts.
    All questions about one level are in flight together."""
    root = Widget(owner, path)
    level, seen = [root], set()
    while level:
        names = ask_property(level, "Name")
        roles = ask_all(level, ACCESSIBLE, "GetRole")
        counts = ask_property(level, "ChildCount")
        for widget, name in names():
            widget.name = name
        for widget, role in roles():
            widget.role = name_role(role)

        # One by one, as in GTK 4.8 GetChildren lists others. A child starts with its parent's path.
        asked = [Widget(owner, widget.path, widget, index)
                 for widget, count in counts() if enters(widget) for index in range(count)]
        level = []
        for child, (_, path) in ask_all(asked, ACCESSIBLE, "GetChildAtIndex",
                                        lambda child: GLib.Variant("(i)", (child.index,)))():
            # For a hidden page, GTK 4.22 gives the content of the next one.
            if path not in seen:
                seen.add(path)
                child.path = path
                child.parent.children.append(child)
                level.append(child)
    return root


@contextlib.contextmanager
def watch_focus(owner):
    """Yields a function that gives the widget which has last announced the focus, or None."""
    context, paths = GLib.MainContext(), []

    def heard(bus, sender, path, interface, signal, arguments):
        if arguments[1]:
            paths.append(path)

    def get_focus():
        while context.iteration(False):
            pass
        return read(owner, lambda _: False, paths[-1]) if paths else None

    context.push_thread_default()
    subscription = connect().signal_subscribe(owner, "org.a11y.atspi.Event.Object", "StateChanged",
                                              None, "focused", 0, heard)
    context.pop_thread_default()
    call(owner, ROOT, ACCESSIBLE, "GetRole")  # By its answer, the bus knows of the subscription.
    try:
        yield get_focus
    finally:
        connect().signal_unsubscribe(subscription)
