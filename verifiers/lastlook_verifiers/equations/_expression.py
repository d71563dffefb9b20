"""One side of an equation as a tree."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from lastlook_verifiers.equations._quantities import Item, Quantity
from lastlook_verifiers.equations._tokens import NOTHING, Token

MAX_DEPTH = 40
_SUMS = ("+", "-", "from", "mean")
_PRODUCTS = ("*", "/", "÷", ":", "of", "off", "mod")


class Operation(NamedTuple):
    """Operands with the operators between them, all of one precedence; or a function of its operands."""

    operators: tuple[str, ...]
    operands: tuple["Node", ...]


Node = Quantity | Operation


class Incomputable(Exception):
    """The message ends the sentence "it cannot be confirmed, as …"."""


def parse(items: Sequence[Item]) -> Node:
    parser = _Parser(items)
    node = parser.sum()
    if parser.peek() is not NOTHING:
        raise _unexpected(parser.peek())
    return node


def nodes(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Operation):
        for operand in node.operands:
            yield from nodes(operand)


def quantities(*trees: Node) -> list[Quantity]:
    return [node for tree in trees for node in nodes(tree) if isinstance(node, Quantity)]


def operators(*trees: Node) -> set[str]:
    found = (node for tree in trees for node in nodes(tree) if isinstance(node, Operation))
    return {operator for node in found for operator in node.operators} - {"negate"}


def plain(node: Node) -> Quantity | None:
    """The number, if the side is nothing more than one with its sign."""
    if isinstance(node, Quantity):
        return node
    return plain(node.operands[0]) if node.operators == ("negate",) else None


def _unexpected(item: Item) -> Incomputable:
    if item.kind == "symbol":
        return Incomputable(f"'{item.text[:30]}' is not plain arithmetic")
    return Incomputable("a number, an operator or a bracket is missing")


class _Parser:
    def __init__(self, items: Sequence[Item]) -> None:
        self._items, self._at, self._depth = items, 0, 0

    def peek(self, ahead: int = 0) -> Item:
        return self._items[self._at + ahead] if self._at + ahead < len(self._items) else NOTHING

    def _next(self) -> Item:
        self._at += 1
        return self.peek(-1)

    def sum(self) -> Node:
        signs, operands = [], [self._product()]
        while self.peek().kind == "operator" and self.peek().text in _SUMS:
            signs.append(self._next().text)
            operands.append(self._product())
        return Operation(tuple(signs), tuple(operands)) if signs else operands[0]

    def _product(self) -> Node:
        signs, operands = [], [self._signed()]
        while True:
            item = self.peek()
            if item.kind == "operator" and item.text in _PRODUCTS:
                signs.append(self._next().text)
                operands.append(self._divisor() if item.text == "÷" or item.spaced else self._signed())
            elif item.kind in ("open", "function", "pi", "quantity"):
                signs.append("*")
                operands.append(self._signed())
            else:
                return Operation(tuple(signs), tuple(operands)) if signs else operands[0]

    def _divisor(self) -> Node:
        """In 6 ÷ 1/2, the fraction is one number, and so is the 6√3 of 4 / 6√3."""
        node = self._signed()
        if self.peek().text in ("sqrt", "π") and not self.peek().spaced:
            return Operation(("*",), (node, self._signed()))
        if self.peek().text == "/" and not self.peek().spaced and not self.peek(1).spaced:
            self._next()
            return Operation(("/",), (node, self._signed()))
        return node

    def _signed(self) -> Node:
        if self.peek().kind == "operator" and self.peek().text in ("+", "-"):
            sign, operand = self._next().text, self._nested(self._signed)
            return Operation(("negate",), (operand,)) if sign == "-" else operand
        node = self._atom()
        if self.peek().kind in ("factorial", "percent"):
            node = Operation((self._next().text,), (node,))
        if isinstance(power := self.peek(), Token) and power.kind == "power":
            self._next()
            return Operation(("^",), (node, Quantity(power.value, Fraction(0), power.start, power.end)))
        if self.peek().text == "^":
            self._next()
            return Operation(("^",), (node, self._nested(self._signed)))
        return node

    def _atom(self) -> Node:
        item = self._next()
        if isinstance(item, Quantity):
            return item
        if item.kind == "pi":
            return Operation(("π",), ())
        if item.text == "frac":
            return Operation(("/",), (self._nested(self._atom), self._nested(self._atom)))
        if item.text == "sqrt":
            degree = (self._nested(self._atom),) if self.peek().text == "[" else ()
            return Operation(("root",), (self._nested(self._atom), *degree))
        if item.kind != "open":
            raise _unexpected(item)
        node = self._nested(self.sum)
        if (closer := self._next()).kind != "close":
            raise _unexpected(closer)
        return node

    def _nested(self, read: Callable[[], Node]) -> Node:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Incomputable(f"it is nested more than {MAX_DEPTH} levels deep")
        node = read()
        self._depth -= 1
        return node
