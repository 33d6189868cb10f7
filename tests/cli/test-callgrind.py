"""Callgrind's cycles, derived events and unnamed ids. All data is synthetic."""

import unittest

from harness import CommandTest
from synthetic import write


def function(name, own, **calls):
    return f"fn={name}\n1 {own}\n" + "".join(f"cfn={callee}\ncalls=1 1\n1 {cost}\n"
                                             for callee, cost in calls.items())


class CallgrindTest(CommandTest):
    def totals(self, text, *options):
        write(self.folder / "out", "# callgrind format\n" + text)
        return {row["name"]: float(row["inclusive"]) for row in self.rows("flat", "out", *options)}

    def test_a_cycle_costs_no_more_than_its_members_and_their_callees(self):
        """The stack is main, a, b, a, b, leaf; each costs 10, but for leaf's 5."""
        totals = self.totals("events: Ir\n" + function("main", 10, a=45)
                             + function("a", 20, b=35 + 15) + function("b", 20, a=25, leaf=5)
                             + function("leaf", 5))
        self.assertEqual((totals["main"], totals["a"], totals["leaf"]), (55, 45, 5))
        self.assertTrue(35 <= totals["b"] <= 45, totals)
        self.assertIn("upper bounds", self.cli("flat", "out")[1])

    def test_a_unit_in_the_description(self):
        self.totals("event: sysTime : sysTime (elapsed ns)\nevents: sysTime\nfn=main\n1 5\n")
        self.assertEqual(self.rows("flat", "out")[0]["unit"], "ns")

    def test_derived_events(self):
        text = ("event: Sum = Ir + 2 Dr : Both\nevent: More = 10 * Sum + Dr\nevents: Ir Dr\n"
                + function("main", "1", work="5 10") + function("work", "5 10"))
        self.assertEqual(self.totals(text), {"main": 6, "work": 5})
        self.assertEqual(self.totals(text, "--metric", "Sum"), {"main": 26, "work": 25})
        self.assertEqual(self.totals(text, "--metric", "More"), {"main": 270, "work": 260})

    def test_a_derived_event_of_what_was_not_recorded(self):
        self.assertEqual(self.totals("event: Sum = Ir + Dw\nevents: Ir\n" + function("f", 3)),
                         {"f": 3})
        self.assertIn("“Sum” was left out", self.cli("flat", "out")[1])

    def test_only_a_function_needs_its_name(self):
        self.assertEqual(self.totals("events: Ir\nob=(4)\nfl=(2)\n" + function("f", 3)), {"f": 3})
        write(self.folder / "out", "# callgrind format\nevents: Ir\nfn=(4)\n1 3\n")
        self.assertRegex(self.cli("flat", "out", status=2)[1], "out.*3.*id has not been defined")


if __name__ == "__main__":
    unittest.main()
