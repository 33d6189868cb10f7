"""Writes synthetic databases in version 4 of HPCToolkit's format, for benchmarks and tests."""

import struct
from dataclasses import dataclass, field
from pathlib import Path

ID_NAMES = ["SUMMARY", "NODE", "RANK", "THREAD", "GPUDEVICE", "GPUCONTEXT", "GPUSTREAM", "CORE"]
FIRST_HOST_ID = 0xA8C00100
EXECUTION, FUNCTION = 2, 3  # the scopes that each metric has, in this order


@dataclass
class Context:
    """A routine; without a name a loop, or with an offset a called instruction."""
    parent: int | None  # an earlier index; None for an entry point
    name: str | None
    offset: int | None = None


@dataclass
class Profile:
    ids: dict[str, int]
    costs: dict[tuple[int, int], float] = field(default_factory=dict)  # by context and metric


class File(bytearray):
    def add(self, layout: str, *values: float) -> int:
        start = len(self)
        self.extend(struct.pack("<" + layout, *values))
        return start

    def text(self, text: str) -> int:
        return self.add(f"{len(text.encode()) + 1}B", *text.encode(), 0)

    def section(self, index: int, layout: str, *values: int) -> None:
        struct.pack_into("<QQ", self, 16 + 16 * index, struct.calcsize("<" + layout),
                         self.add(layout, *values))


def add_contexts(meta: File, contexts: list[Context]) -> None:
    module = meta.add("QQ", 0, meta.text("/lib/libapp.so"))
    source = meta.add("QQ", 0, meta.text("app.c"))
    names = {name: meta.text(name) for name in dict.fromkeys(c.name for c in contexts) if name}
    functions = {name: meta.add("QQQQI4x", text, module, 0, source, 7)
                 for name, text in names.items()}
    children: dict[int | None, list[bytes]] = {}
    for index, context in reversed(list(enumerate(contexts))):
        below = b"".join(reversed(children.pop(index, [])))
        record = struct.pack("<QQI", len(below), len(meta) if below else 0, index + 1)
        meta.extend(below)
        if context.parent is None:
            record += struct.pack("<4xQ", names[context.name or ""])
        elif context.name is not None:
            record += struct.pack("<4B8xQ", 1, 1, 0, 1, functions[context.name])
        elif context.offset is not None:
            record += struct.pack("<4B8xQQ", 4, 1, 3, 2, module, context.offset)
        else:
            record += struct.pack("<4B8xQQ", 2, 0, 1, 2, source, 9)
        children.setdefault(context.parent, []).append(record)
    start = len(meta)
    meta.extend(b"".join(reversed(children[None])))
    meta.section(3, "QHB", start, len(children[None]), 32)


def make_meta(metrics: list[str], contexts: list[Context]) -> bytes:
    meta = File(b"HPCTOOLKITmeta\4\0" + bytes(8 * 16))
    meta.section(0, "QQ", meta.text("synthetic"), 0)
    meta.section(1, "QB", meta.add("8Q", *map(meta.text, ID_NAMES)), len(ID_NAMES))
    total = meta.add("QB7x", meta.text("execution"), EXECUTION)
    own = meta.add("QB7x", meta.text("function"), FUNCTION)
    described = [(meta.text(name), meta.add("QH6xQH6x", total, 2 * i, own, 2 * i + 1))
                 for i, name in enumerate(metrics)]
    starts = [meta.add("QQQH6x", name, scopes, 0, 2) for name, scopes in described]
    meta.section(2, "QIBB", starts[0], len(metrics), 32, 16)
    add_contexts(meta, contexts)
    return bytes(meta + b"_meta.db")


def add_values(file: File, contexts: list[Context], profile: Profile) -> list[int]:
    values: dict[int, dict[int, float]] = {}
    for (start, metric), cost in profile.costs.items():
        index: int | None = start
        is_own = True
        while index is not None:
            context, row = contexts[index], values.setdefault(index + 1, {})
            for value_id in range(2 * metric, 2 * metric + 1 + is_own):
                row[value_id] = row.get(value_id, 0) + cost
            is_own &= context.name is None and context.offset is None
            index = context.parent
    first, count, indices = len(file), 0, File()
    for context_id, row in sorted(values.items()):
        indices.add("IQ", context_id, count)
        count += len(row)
        for pair in sorted(row.items()):
            file.add("Hd", *pair)
    file.extend(indices)
    return [count, first, len(values), len(file) - len(indices)]


def make_profiles(contexts: list[Context], profiles: list[Profile]) -> bytes:
    file = File(b"HPCTOOLKITprof\4\0" + bytes(2 * 16))
    infos = [[0, 0, 0, 0, 0, 1]]
    for profile in profiles:
        block, ids = add_values(file, contexts, profile), file.add("H6x", len(profile.ids))
        for name, number in profile.ids.items():
            is_node = name == "NODE"
            file.add("BxHIQ", ID_NAMES.index(name), is_node, number,
                     number + is_node * FIRST_HOST_ID)
        infos.append([*block, ids, 0])
    starts = [file.add("QQI4xQQI4x", *info) for info in infos]
    file.section(0, "QIB", starts[0], len(infos), 48)
    return bytes(file + b"_prof.db")


def write_database(folder: Path, metrics: list[str], contexts: list[Context],
                   profiles: list[Profile]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "meta.db").write_bytes(make_meta(metrics, contexts))
    (folder / "profile.db").write_bytes(make_profiles(contexts, profiles))
