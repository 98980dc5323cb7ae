"""Shows Go's strings, slices, maps, channels and interfaces in gdb.

Each is known by the fields of its layout, whatever its type is called.
`print -raw-values -- x` shows the layout itself.
"""
from typing import Any, Iterator

import gdb

Value = Any
Children = Iterator[tuple[str, Value]]

# From runtime/abi: offsets in a type descriptor and an itab, and flags.
TYPE_FLAGS, TYPE_NAME, ITAB_TYPE = 20, 40, 8
DIRECT_IFACE, SAME_SIZE_GROW, FIRST_REAL_HASH = 32, 8, 5


def read(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def number_at(address: int, size: int) -> int:
    return int.from_bytes(read(address, size), "little")


class Printer:
    def __init__(self, value: Value) -> None:
        self.value = value
        self.name = value.type.name


class String(Printer):
    def display_hint(self) -> str:
        return "string"

    def to_string(self) -> Value:
        length = int(self.value["len"])
        if not length:
            return ""
        return self.value["str"].lazy_string("utf-8", length)


class Slice(Printer):
    def display_hint(self) -> str:
        return "array"

    def to_string(self) -> str:
        if not self.value["array"]:
            return f"{self.name} nil"
        return f"{self.name} len {self.value['len']} cap {self.value['cap']}"

    def children(self) -> Children:
        for index in range(int(self.value["len"])):
            yield str(index), self.value["array"][index]


class Map(Printer):
    def display_hint(self) -> str:
        return "map"

    def to_string(self) -> str:
        if not self.value:
            return f"{self.name} nil"
        return f"{self.name} len {self.value['count']}"

    def chains(self) -> Iterator[Value]:
        header = self.value
        count = 1 << int(header["B"])
        if header["buckets"]:
            yield from (header["buckets"] + i for i in range(count))
        if header["oldbuckets"]:
            old = count if header["flags"] & SAME_SIZE_GROW else count // 2
            yield from (header["oldbuckets"] + i
                        for i in range(int(header["nevacuate"]), old))

    def children(self) -> Children:
        for bucket in self.chains() if self.value else ():
            while bucket:
                for slot in range(8):
                    if bucket["tophash"][slot] >= FIRST_REAL_HASH:
                        yield "key", bucket["keys"][slot]
                        yield "elem", bucket["elems"][slot]
                bucket = bucket["overflow"].cast(bucket.type)


class Channel(Printer):
    def display_hint(self) -> str:
        return "array"

    def to_string(self) -> str:
        if not self.value:
            return f"{self.name} nil"
        closed = " closed" if self.value["closed"] else ""
        return (f"{self.name} len {self.value['qcount']} "
                f"cap {self.value['dataqsiz']}{closed}")

    def children(self) -> Children:
        ring = self.value
        for index in range(int(ring["qcount"]) if ring else 0):
            slot = (ring["recvx"] + index) % ring["dataqsiz"]
            yield str(index), ring["buf"][slot]


def type_name(descriptor: int) -> str:
    at = number_at(descriptor + TYPE_NAME, 4) + 1
    length = shift = 0
    while True:
        byte = number_at(at, 1)
        at, length, shift = at + 1, length | (byte & 127) << shift, shift + 7
        if byte < 128:
            return read(at, length).decode()


class Interface(Printer):
    def to_string(self) -> str:
        first = self.value.type.fields()[0]
        descriptor = int(self.value[first])
        if not descriptor:
            return f"{self.name} nil"
        if first.name == "tab":
            descriptor = number_at(descriptor + ITAB_TYPE, 8)
        name, data = type_name(descriptor), self.value["data"]
        try:
            held = gdb.lookup_type(name)
        except gdb.error:  # No variable has that type.
            return f"{self.name}({name}) {data}"
        if number_at(descriptor + TYPE_FLAGS, 1) & DIRECT_IFACE:
            data = data.address
        return f"{self.name}({name}) {data.cast(held.pointer()).dereference()}"


BY_FIELDS = {
    "str len": String, "array len cap": Slice,
    "tab data": Interface, "_type data": Interface,
}


def find_printer(value: Value) -> Printer | None:
    layout = value.type.strip_typedefs()
    if layout.code == gdb.TYPE_CODE_PTR:
        header = (layout.target().name or "").partition("<")
        kind = {"hmap<": Map, "hchan<": Channel}.get(header[0] + header[1])
    elif layout.code == gdb.TYPE_CODE_STRUCT:
        # A struct of the user's may have such fields too, but not artificial.
        kind = BY_FIELDS.get(" ".join(
            field.name for field in layout.fields() if field.artificial))
    else:
        return None
    return kind(value) if kind else None


program: Any = gdb.current_objfile()
program.pretty_printers.append(find_printer)
