"""One event of an agent, and our reply. Nothing here decides whether work is right: `judge` does."""

import math
import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from lastlook_hooks.hosts.agents import entries, pause, session, state, transcripts, wording, workspace
from lastlook_hooks.hosts.agents.protocols import HOSTS, NOTIFICATION, Event, Reply
from lastlook_hooks.hosts.agents.session import Session, Turn
from lastlook_hooks.hosts.agents.workspace import Inputs, Workspace

_WAIT_SECONDS = {"start": 30, "prompt": 30, "answer": 30, "stop": entries.DEADLINE}


def answer(event: Event, inputs: Inputs) -> Reply:
    place = state.folder("sessions", state.key(event.session, event.subagent))
    with state.locked(place, _WAIT_SECONDS[event.kind]):
        first = event.subagent and not session.latest(place)
        if first and (parent := session.latest(state.folder("sessions", state.key(event.session, "")))):
            replace(parent, turn=Turn(), holds=0, last_stop={}).save(place)
        elsewhere = session.latest(place)
        found = [one for folder in event.folders if (one := workspace.find(folder, place, inputs))]
        if not found and elsewhere and event.session and event.kind != "start":
            # The agent's shell has left the project. Its work is still there.
            found = [one] if (one := workspace.find(Path(elsewhere.policy).parent, place, inputs)) else []
        if not found:
            return Reply(
                notice=wording.no_policy(inputs.policy, event.folders[0]) if event.kind == "stop" else ""
            )

        replies, projects = {}, {here.root: (here, known) for here, known in found}
        for here, known in projects.values():
            replies[here.root] = _answer(event, here, known, elsewhere)
            # Before the reply: a hold that is not on record could be repeated for ever.
            here.session.save(place)
        return _together(replies)


def _answer(event: Event, here: Workspace, known: bool, elsewhere: Session | None) -> Reply:
    if event.kind == "stop":
        return _stop(event, here, known, elsewhere)
    if event.kind == "prompt" and not _opens_a_turn(event, here):
        return Reply()
    if event.kind == "answer":
        here.session.turn = replace(here.session.turn or Turn(), answer=event.answer)
    elif event.kind == "start" and not known:
        state.prune()
        here.begin()
    return Reply(brief=_brief(here, event.prompt) if event.kind == HOSTS[event.host].briefed_at else "")


def _brief(here: Workspace, task: str) -> str:
    policy = here.read(here.policy)
    if policy is None or not entries.may_brief(policy) or pause.notice(here.folder, math.inf):
        return ""

    from lastlook_hooks.hosts.agents.judge import brief

    return brief(here, policy, task)


def _together(replies: dict[Path, Reply]) -> Reply:
    """Of several projects, each is named."""

    def joined(texts: Iterable[str]) -> str:
        parts = zip(replies, texts, strict=True)
        return "\n\n".join(
            f"{text}\n(In {root}.)" if len(replies) > 1 else text for root, text in parts if text
        )

    return Reply(*map(joined, zip(*replies.values(), strict=True)))


def _opens_a_turn(event: Event, here: Workspace) -> bool:
    own = here.session
    # Gemini CLI, Cursor and Copilot send our own reason round as the next prompt.
    if own.turn and own.holds and (wording.HOLD in event.prompt or not event.prompt):
        return False
    if event.prompt.lstrip().startswith(NOTIFICATION) and own.baseline:
        own.turn = own.turn or Turn(own.task)  # nobody spoke, so what has changed is not the user's
        return False
    # A turn that was interrupted has left work that nobody has checked.
    if own.turn is None or own.baseline is None:
        here.begin()
    own.turn, own.task, own.holds, own.last_stop = Turn(event.prompt), event.prompt, 0, {}
    return True


def _stop(event: Event, here: Workspace, known: bool, elsewhere: Session | None) -> Reply:
    own, tree = here.session, here.snapshot()
    last = own.last_stop
    if last and event.host not in last["hosts"] and tree == last["tree"]:
        last["hosts"].append(event.host)  # one stop, through the settings of two hosts
        return Reply(*last["reply"])

    if not known and event.session and elsewhere:
        own.holds = elsewhere.holds
    elif own.turn is None and not event.continued:
        own.holds = 0
    if tree and own.baseline is None and own.seen is None:
        here.begin_late(
            tree, elsewhere.turn.began if event.session and elsewhere and elsewhere.turn else None
        )
    paused = pause.notice(here.folder, own.turn.began if own.turn else math.inf)
    own.turn = turn = own.turn or Turn()
    # A host that was held, and no record of it: our count cannot be trusted to end the loop.
    may_hold = known or elsewhere is not None or not event.continued
    if paused:
        reply = Reply(notice=wording.unchecked(paused) if tree is None or tree != own.seen else "")
        _release(here, tree, settled=True)
    elif event.waiting and not event.subagent:
        reply = Reply(notice=wording.WAITING if tree != own.seen else "")
    else:
        reply = _check(event, here, turn, tree, may_hold)
    own.last_stop = {"hosts": [event.host], "tree": own.last_stop.get("after", tree), "reply": list(reply)}
    turn.stopped = time.time()
    return reply


def _check(event: Event, here: Workspace, turn: Turn, tree: str | None, may_hold: bool) -> Reply:
    own, text = here.session, _own_words(event, turn)
    idle = tree is not None and tree in (own.seen, own.baseline)
    kept = own.verdict if idle and tree == own.seen else ""
    policy = here.read(here.policy)
    if policy is None or (idle and not entries.reads_answers(policy)):
        _release(here, tree, settled=False)
        return Reply(notice=wording.unchanged(kept) if policy else wording.no_policy(here.policy, here.root))

    from lastlook import BadInput
    from lastlook_hooks.hosts.agents.judge import Ruling, Work, judge

    messages = transcripts.messages(event.transcript, turn.task, text)
    unchanged = own.holds > 0 and tree == own.last_stop.get("tree")
    try:
        ruling = judge(here, policy, Work(tree, text, messages, idle, may_hold, unchanged, event.host))
    except BadInput as error:
        ruling = Ruling(notice=wording.unverified(f"Nothing was checked: {error}"))
    after = tree if idle else here.snapshot()  # checks leave files, which are nobody's work
    own.last_stop = {"after": after}
    if ruling.reason:
        own.holds += 1
        return Reply(reason=ruling.reason)
    _release(here, after, ruling.settled)
    if not idle:
        own.verdict = "" if ruling.result and ruling.result.accepted else ruling.notice
    lines = (ruling.notice, *wording.receipt(ruling.receipt), *ruling.notes, wording.unchanged(kept))
    return Reply(notice="\n".join(filter(None, lines)))


def _release(here: Workspace, tree: str | None, settled: bool) -> None:
    if settled and tree:
        here.settle(tree)
    else:
        here.session.baseline = here.with_merges()
    here.note(tree)
    here.session.turn = None


def _own_words(event: Event, turn: Turn) -> str | None:
    """This stop's answer alone."""
    text, turn.answer = turn.answer if event.answer is None else event.answer, None
    if text is None:
        return transcripts.last_answer(event.transcript, max(turn.began, turn.stopped))
    if not HOSTS[event.host].cumulative:
        return text
    earlier, turn.said = turn.said, text
    return text.removeprefix(earlier).lstrip("\n") or earlier
