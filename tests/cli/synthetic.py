"""Writes small synthetic profiles, whose right answers can be worked out on paper."""

import json


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def regions(self_times, thread):
    """From self times by path, such as {"main;solve": 3}, to timemory's nested items."""
    def items(above):
        paths = [path.split(";") for path in self_times]
        below = [path for path in paths if path[:len(above)] == above and len(path) > len(above)]
        return [item([*above, name], [path for path in below if path[len(above)] == name])
                for name in dict.fromkeys(path[len(above)] for path in below)]

    def item(path, within):
        seconds = sum(self_times[";".join(inner)] for inner in within)
        return {"node": {"prefix": path[-1], "depth": len(path), "tid": [thread],
                         "inclusive": {"entry": {"laps": 1, "repr_data": seconds}}},
                "children": items(path)}
    return items([])


def write_tree(path, ranks, metric="wall_clock"):
    """A rank is its self times by path, or a list of those for its threads."""
    graphs = [[region for thread, times in enumerate(rank if isinstance(rank, list) else [rank])
               for region in regions(times, thread)] for rank in ranks]
    write(path, json.dumps({"timemory": {metric: {"unit_repr": "sec", "mpi": graphs}}}))


def futile(classes, ranks, threads=1, day=None, hosts=()):
    """One run of a time.yaml. A class is its mean seconds, or its seconds on each rank."""
    by_rank = {name: times if isinstance(times, list) else [times]
               for name, times in classes.items()}
    means = {name: sum(times) / len(times) for name, times in by_rank.items()}
    total = sum(means.values())

    def data(name):
        loads = [time / means[name] for time in by_rank[name] if len(by_rank[name]) > 1]
        return [round(number, 6) for number in (100 * means[name] / total, means[name], *loads)]
    lines = ["---", " WFN_OPT:", "   Classes:", *(f"     {name}: {data(name)}" for name in classes),
             f"     Total: [100.0, {total:.6f}]", "   Categories:",
             *(f"     In {name}: {{Data: {data(name)}, Class: {name}}}" for name in classes),
             " SUMMARY:", f"   WFN_OPT: [100.0, {total:.6f}]", f"   Total: [100.0, {total:.6f}]",
             " CPU parallelism:", f"   MPI tasks: {ranks}", f"   OMP threads: {threads}"]
    if hosts:
        lines.append(f" Hostnames: [{', '.join(hosts)}]")
    if day is not None:
        lines.append(f" Report timestamp: 2026-01-{day:02} 10:00:00.000")
    return "\n".join(lines) + "\n"


def kernel_totals(seconds):
    """A summary of Nsight Systems, from the seconds of each kernel."""
    return "Time (%),Total Time (ns),Instances,Name\n" + "".join(
        f"{100 * time / sum(seconds.values()):.1f},{round(time * 1e9)},1,{name}\n"
        for name, time in seconds.items())
