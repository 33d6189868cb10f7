"""Reads a program's whole AT-SPI tree at once.

pyatspi waits for each answer before it asks the next question, which on a busy machine takes many
seconds a window. Here all questions about one level of the tree are in flight together.
"""

import functools

import pyatspi
from gi.repository import Gio, GLib

ACCESSIBLE = "org.a11y.atspi.Accessible"
ROOT = "/org/a11y/atspi/accessible/root"

# By default pyatspi gives up after 0.8 s, which a busy machine can take to answer.
pyatspi.setTimeout(25000, 25000)


class Node:
    def __init__(self, path, route):
        self.path = path
        self.route = route  # The index of each child on the way from the application.
        self.name = self.role = ""
        self.children = []

    def follow(self, application):
        """The pyatspi object, or None if the tree has changed since it was read."""
        widget = application
        try:
            for index in self.route:
                widget.clearCache()
                widget = widget.getChildAtIndex(index)
            widget.clearCache()
            return widget if widget.path == self.path else None
        except Exception:
            return None

    def walk(self):
        yield self
        for child in self.children:
            yield from child.walk()


@functools.cache
def connect():
    address = Gio.bus_get_sync(Gio.BusType.SESSION).call_sync(
        "org.a11y.Bus", "/org/a11y/bus", "org.a11y.Bus", "GetAddress", None, None, 0, -1)[0]
    flags = Gio.DBusConnectionFlags
    return Gio.DBusConnection.new_for_address_sync(
        address, flags.AUTHENTICATION_CLIENT | flags.MESSAGE_BUS_CONNECTION)


def ask_all(owner, nodes, interface, method, arguments=lambda node: None):
    """Returns a function that waits for the answers: None for a widget that has gone."""
    context, answers = GLib.MainContext(), {}

    def answered(bus, result, node):
        try:
            answers[node] = bus.call_finish(result).get_child_value(0)
        except GLib.Error:
            answers[node] = None

    def collect():
        while len(answers) < len(nodes):
            context.iteration(True)
        return [(node, answers[node]) for node in nodes if answers[node] is not None]

    context.push_thread_default()
    for node in nodes:
        connect().call(owner, node.path, interface, method, arguments(node), None, 0, -1, None,
                       answered, node)
    context.pop_thread_default()
    return collect


def ask_property(owner, nodes, name):
    return ask_all(owner, nodes, "org.freedesktop.DBus.Properties", "Get",
                   lambda node: GLib.Variant("(ss)", (ACCESSIBLE, name)))


def read(owner, enters):
    """The tree of the program with that bus name, below the nodes that enters() accepts."""
    root = Node(ROOT, ())
    level = [root]
    while level:
        names = ask_property(owner, level, "Name")
        roles = ask_all(owner, level, ACCESSIBLE, "GetRole")
        counts = ask_property(owner, level, "ChildCount")
        for node, name in names():
            node.name = name.get_variant().get_string()
        for node, role in roles():
            node.role = pyatspi.Atspi.role_get_name(role.get_uint32())

        # One by one, as in GTK 4.8 GetChildren lists others. A child starts with its parent's path.
        asked = []
        for node, count in counts():
            if enters(node):
                node.children = [Node(node.path, (*node.route, index))
                                 for index in range(count.get_variant().get_int32())]
                asked += node.children
        level = []
        for node, reference in ask_all(owner, asked, ACCESSIBLE, "GetChildAtIndex",
                                       lambda node: GLib.Variant("(i)", node.route[-1:]))():
            node.path = reference.get_child_value(1).get_string()
            level.append(node)
    return root
