"""From a draft's text to one project: variables filled in, overrides, `extends` and `include` merged."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any

from lastlook_verifiers.compose import _nodes, _schema
from lastlook_verifiers.compose._folder import Folder, read_env
from lastlook_verifiers.compose._merge import merge, without_resets
from lastlook_verifiers.compose._project import Place, Project, as_list, known, quote, written
from lastlook_verifiers.compose._sources import Source
from lastlook_verifiers.compose._variables import UNKNOWN, Interpolation, Malformed, Variables

_SECTIONS = ("services", "networks", "volumes", "secrets", "configs", "models")
_LONGEST_CHAIN = 30
_MOST_FILES = 200
_MOST_INHERITED = 20_000
Data = dict[str, Any]


def assemble(source: Source, folder: Folder, variables: Variables, earlier: Project | None) -> Project:
    """`earlier` is the draft's file before this one, which this one may add to."""
    # Compose sets this one itself.
    variables = Variables({"COMPOSE_PROJECT_NAME": "project", **variables.values}, variables.complete)
    project = Project(folder, variables, source.line, texts=[source.text])
    if not source.closed:
        last = source.line + source.text.rstrip().count("\n")
        project.note((), "the code block is never closed, so the file may be cut off", "cut", "doubt", last)
    assembly = _Assembly(project)
    try:
        data = assembly.load(source.text, lambda number: source.line + number, variables)
        if source.overrides or _lacks_image(data):
            if earlier and (source.overrides or _names(data) & earlier.services.keys()):
                if not earlier.readable:
                    project.readable = False
                    return project
                data = merge({key: one for key, one in earlier.data.items() if key != "include"}, data)
                project.texts[:0] = earlier.texts
                project.removed |= earlier.removed
                project.partial |= earlier.partial
                project.unread_includes += earlier.unread_includes
                project.homes |= earlier.homes
            elif source.beside is not None:
                data = merge(assembly.load(source.beside, lambda _: source.line, variables), data)
                project.texts.insert(0, source.beside)
        project.data = data
        project.data = without_resets(assembly.complete(data, folder, variables, ()))
    except _nodes.Unreadable as error:
        project.note((), str(error), "yaml", line=error.line)
        project.readable = False
    else:
        _schema.check(project)
    return project


def _services(data: Data) -> Data:
    services = data.get("services")
    return services if isinstance(services, dict) else {}


def _names(data: Data) -> set[str]:
    return set(_services(data))


def _lacks_image(data: Data) -> bool:
    origins = {"image", "build", "extends", "provider"}
    return any(isinstance(one, dict) and not origins & one.keys() for one in _services(data).values())


class _Assembly:
    def __init__(self, project: Project) -> None:
        self.project = project
        self._opened = 0
        self._extended: dict[tuple[int, str], tuple[Data, Any]] = {}
        self._bases: dict[PurePath, Data | None] = {}
        self._inherited = 0

    def load(self, text: str, place: Callable[[int], int], variables: Variables) -> Data:
        data: Data = {}
        for document in _nodes.read(text, place):
            if isinstance(document, dict):
                data = merge(data, self._interpolate(document, (), variables))
            elif document is not None:
                line = getattr(document, "line", place(0))
                raise _nodes.Unreadable("a Compose file is a mapping, with `services:` at the top", line)
        return data

    def _interpolate(self, node: Any, place: Place, variables: Variables) -> Any:
        if isinstance(node, dict):
            return {key: self._interpolate(value, (*place, key), variables) for key, value in node.items()}
        if isinstance(node, list):
            return [self._interpolate(item, (*place, at), variables) for at, item in enumerate(node)]
        if not isinstance(node, _nodes.Text):
            return node
        if UNKNOWN in node:
            self.project.note(place, "the value holds a NUL character", "yaml", line=node.line)
        if "$" not in node:
            return node
        run = Interpolation(variables)
        try:
            text = _nodes.text_at(run.expand(node), node.line)
        except Malformed as error:
            self.project.note(place, str(error), "variable", line=node.line)
            text = _nodes.text_at(UNKNOWN, node.line)
        text.written, text.unset = str(node), tuple(run.unset)
        for name in run.required:
            self.project.note(place, f"the required variable {name} has no value", "variable", line=node.line)
        for name in run.unset:
            message = f"{name} is not set, so it becomes empty; write $${name} if it is for the container"
            self.project.note(place, message, "unset-variable", "warning", node.line)
        self.project.unseen.update(f"${name}" for name in run.unknown)
        return text

    def complete(self, data: Data, folder: Folder, variables: Variables, chain: tuple[str, ...]) -> Data:
        """The file with its `extends` and `include` followed."""
        if services := _services(data):
            data = data | {"services": {name: self._extend(data, name, folder, ()) for name in services}}
        for index, entry in enumerate(data["include"] if isinstance(data.get("include"), list) else []):
            included = self._include(entry, ("include", index), folder, variables, chain)
            for section in _SECTIONS:
                if isinstance(theirs := included.get(section), dict) and isinstance(
                    data.get(section, {}), dict
                ):
                    data = data | {section: merge(theirs, data.get(section, {}))}
        return data

    def _open(self, name: str, place: Place, folder: Folder, variables: Variables) -> Data | None:
        """Another file. Its faults are shown at the line that names it."""
        line = getattr(name, "line", self.project.line)
        self._opened += 1
        if self._opened > _MOST_FILES:
            raise _nodes.Unreadable(f"the project takes in more than {_MOST_FILES} files", line)
        text = folder.read(name) if self.project.exists(place, name, "file", folder) else None
        if text is None:
            self.project.unseen.add(written(name))
            return None
        try:
            return self.load(text, lambda _: line, variables)
        except _nodes.Unreadable as error:
            raise _nodes.Unreadable(f"in {quote(name)}: {error}", line) from None

    def _include(
        self, entry: Any, place: Place, folder: Folder, variables: Variables, chain: tuple[str, ...]
    ) -> Data:
        options = entry if isinstance(entry, dict) else {"path": entry}
        names = [name for name in as_list(options.get("path")) if isinstance(name, str)]
        if not names:
            return {}
        home = folder.below(str(options.get("project_directory") or PurePath(names[0]).parent))
        identity = str(folder.here / names[0])
        if identity in chain or len(chain) > _LONGEST_CHAIN:
            raise _nodes.Unreadable(f"{quote(names[0])} includes itself", getattr(names[0], "line", 0))
        saved = [folder.read(str(name)) for name in as_list(options.get("env_file"))] or [home.read(".env")]
        try:
            values = read_env("\n".join(filter(None, saved)), variables) if any(saved) else {}
        except Malformed as error:
            raise _nodes.Unreadable(f"its env file: {error}", getattr(names[0], "line", 0)) from None
        variables = Variables({**values, **variables.values}, variables.complete)
        data: Data = {}
        for name in names:
            if (opened := self._open(name, place, folder, variables)) is None:
                self.project.unread_includes.append(written(name))
                return {}
            data = merge(data, opened)
        data = self.complete(data, home, variables, (*chain, identity))
        for section in _SECTIONS:
            for name in data[section] if isinstance(data.get(section), dict) else ():
                self.project.homes.setdefault((section, name), home)
        return data

    def _extend(self, data: Data, name: str, folder: Folder, chain: tuple[str, ...]) -> Any:
        service = _services(data)[name]
        if not isinstance(service, dict) or "extends" not in service:
            return service
        key = id(_services(data)), name
        if key not in self._extended:
            base = self._base(data, name, folder, (*chain, name))
            if not isinstance(base, dict):
                self.project.partial.update((*chain, name))
            else:
                self._inherited += repr(base).count(",")
                if self._inherited > _MOST_INHERITED:
                    message = f"`extends` makes more than {_MOST_INHERITED:,} values"
                    raise _nodes.Unreadable(message, getattr(name, "line", self.project.line))
                service = merge({key: value for key, value in base.items() if key != "extends"}, service)
            self._extended[key] = _services(data), service
        return self._extended[key][1]

    def _base(self, data: Data, name: str, folder: Folder, chain: tuple[str, ...]) -> Any:
        place = ("services", name, "extends")
        extends = _services(data)[name]["extends"]
        options = extends if isinstance(extends, dict) else {"service": extends}
        other, file = options.get("service"), options.get("file")
        if not isinstance(other, str) or not known(other):
            return None
        line = getattr(other, "line", 0)
        if len(chain) > _LONGEST_CHAIN:
            self.project.note((), "`extends` goes round in a circle", "cycle", line=line)
            return None
        if isinstance(file, str):
            path = folder.here / file
            if path not in self._bases:
                self._bases[path] = self._open(file, place, folder, self.project.variables)
            if (opened := self._bases[path]) is None:
                return None
            data, folder = opened, Folder(folder.root, path.parent)
            if path.parent != self.project.folder.here:
                # Its paths now start in two folders, and which in which is lost in the merge.
                self.project.homes["services", chain[0]] = Folder(None)
        if other not in _services(data):
            message = f"there is no service {quote(other)}{self.project.suggest(other, _services(data))}"
            self.project.note(place, message, "undefined", line=line)
            return None
        base = self._extend(data, other, folder, chain)
        return None if file is None and other in self.project.partial else base
