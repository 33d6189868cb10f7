"""Writes small synthetic Chrome traces. Times are microseconds."""

import json

from synthetic import write


def span(name, start, length, pid=100, tid=None, **more):
    return {"ph": "X", "name": name, "ts": start, "dur": length, "pid": pid,
            "tid": pid if tid is None else tid, **more}


def kernel(name, start, length, gpu=0, stream=7):
    return span(name, start, length, gpu, stream, cat="kernel")


def half(phase, name, time, operation, pid=100, cat="io"):
    return {"ph": phase, "name": name, "ts": time, "id": operation, "cat": cat, "pid": pid,
            "tid": pid}


def row_name(pid, name):
    return {"args": {"name": name}, "ph": "M", "pid": pid, "name": "process_name"}


def write_trace(path, events, **members):
    write(path, json.dumps({"traceEvents": events, **members}))


def write_rank(path, events, rank, size):
    write_trace(path, events, distributedInfo={"rank": rank, "world_size": size})
