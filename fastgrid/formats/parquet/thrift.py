"""Thrift's compact protocol, as far as Parquet's headers need it."""

import io
from typing import IO, Any

Struct = dict[int, Any]
"""Values by field number, in rising order: flags, numbers, strings, structs, and lists of one of these."""


class Long(int):
    """A field of 64 bits. A plain int has 32."""


class Byte(int):
    """A field of 8 bits."""


_TRUE, _FALSE = 1, 2  # a flag is all in its type
_TYPES = {Byte: 3, int: 5, Long: 6, str: 8, list: 9, dict: 12}


def varint(number: int) -> bytes:
    out = bytearray()
    while number > 127:
        out.append(number & 127 | 128)
        number >>= 7
    out.append(number)
    return bytes(out)


def encode(value: Any) -> bytes:
    """No number is negative, and no field's is more than 15 past the one before."""
    if isinstance(value, Byte):
        return bytes([value])
    if isinstance(value, int):
        return varint(2 * value)
    if isinstance(value, str):
        return varint(len(value.encode())) + value.encode()
    if isinstance(value, list):
        head = bytes([min(len(value), 15) << 4 | _TYPES[type(value[0]) if value else dict]])
        return head + (varint(len(value)) if len(value) >= 15 else b"") + b"".join(map(encode, value))
    out, last = bytearray(), 0
    for number, field in value.items():
        if isinstance(field, bool):
            out.append((number - last) << 4 | (_TRUE if field else _FALSE))
        else:
            out.append((number - last) << 4 | _TYPES[type(field)])
            out += encode(field)
        last = number
    return bytes(out + b"\0")


def decode(stream: IO[bytes]) -> Struct:
    """Read a struct with no lists in it, such as a page's header. Its numbers must not be negative."""
    fields: Struct = {}
    number = 0
    while head := _byte(stream):
        number, type = (number + (head >> 4) if head >> 4 else _number(stream) >> 1), head & 15
        if type == _TYPES[dict]:
            fields[number] = decode(stream)
        elif type == _TYPES[str]:
            stream.seek(_number(stream), io.SEEK_CUR)  # a statistic, which nothing needs
        elif type in (_TYPES[int], _TYPES[Long]):
            fields[number] = _number(stream) >> 1
        elif type not in (_TRUE, _FALSE):
            raise ValueError("a page's header is damaged")
    return fields


def _byte(stream: IO[bytes]) -> int:
    if not (byte := stream.read(1)):
        raise ValueError("a page's header is cut short")
    return byte[0]


def _number(stream: IO[bytes]) -> int:
    number = 0
    for shift in range(0, 64, 7):
        number |= ((byte := _byte(stream)) & 127) << shift
        if byte < 128:
            break
    return number
