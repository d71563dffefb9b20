"""XML elements that know their place in the draft. Namespace prefixes are dropped."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

_MAX_DEPTH = 100


class NotXml(ValueError):
    def __init__(self, problem: str, at: int) -> None:
        super().__init__(problem)
        self.at = at


class _RootClosed(Exception):
    pass


@dataclass(eq=False)
class Element:
    tag: str
    attributes: dict[str, str]
    parent: "Element | None"
    start: int
    position: int = 1
    end: int = 0
    """Where its end tag starts."""
    pieces: list[str] = field(default_factory=list)
    children: dict[str, list["Element"]] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip()

    @property
    def path(self) -> str:
        if not self.parent:
            return f"/{self.tag}"
        index = f"[{self.position}]" if len(self.parent.children[self.tag]) > 1 else ""
        return f"{self.parent.path}/{self.tag}{index}"

    def all(self, path: str) -> Iterator["Element"]:
        """The elements at `A/B`; `A|B` is either path."""
        for choice in filter(None, path.split("|")):
            found = [self]
            for tag in choice.split("/"):
                found = [child for element in found for child in element.children.get(tag, ())]
            yield from found

    def text_at(self, path: str) -> str:
        return next((element.text for element in self.all(path)), "")


def read_element(text: bytes, start: int) -> Element:
    """The element that opens here. No DTD is read, so no entity can be declared."""
    parser = expat.ParserCreate()
    top = Element("", {}, None, start)
    open_elements = [top]

    def opened(name: str, attributes: dict[str, str]) -> None:
        parent, at = open_elements[-1], start + parser.CurrentByteIndex
        if len(open_elements) > _MAX_DEPTH:
            raise NotXml(f"it is nested more than {_MAX_DEPTH} levels deep", at)
        siblings = parent.children.setdefault(tag := name.rpartition(":")[2], [])
        siblings.append(Element(tag, attributes, None if parent is top else parent, at, len(siblings) + 1))
        open_elements.append(siblings[-1])

    def closed(_: str) -> None:
        open_elements.pop().end = start + parser.CurrentByteIndex
        if len(open_elements) == 1:
            raise _RootClosed

    parser.StartElementHandler, parser.EndElementHandler = opened, closed
    parser.CharacterDataHandler = lambda piece: open_elements[-1].pieces.append(piece)
    try:
        parser.Parse(memoryview(text)[start:], True)
    except _RootClosed:
        pass
    except expat.ExpatError as error:
        raise NotXml(expat.ErrorString(error.code), start + max(parser.ErrorByteIndex, 0)) from None
    return next(iter(top.children.values()))[0]
