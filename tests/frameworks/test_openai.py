import asyncio
import copy
import os

import pytest
from openai import AsyncOpenAI, AzureOpenAI, OpenAI

from lastlook import BadInput, Gate, NotAccepted
from lastlook_hooks.hosts.frameworks.openai import checked
from tests.frameworks.replies import MESSAGES, WRONG, Bill, bills_46400, tool_call
from tests.hosts.scenarios import FACTS, RIGHT, TASK

ASK = {"model": "m", "messages": MESSAGES}


@pytest.fixture
def client(gate):
    return lambda **given: checked(OpenAI(max_retries=0), gate, **{"facts": FACTS, **given})


def _streamed(client):
    with client.chat.completions.stream(**ASK) as stream:
        return stream.get_final_completion()


def _streaming_response(client):
    with client.chat.completions.with_streaming_response.create(**ASK) as response:
        return response.parse()


ROUTES = {
    "parse": lambda client: client.chat.completions.parse(**ASK),
    "stream helper": _streamed,
    "raw response": lambda client: client.chat.completions.with_raw_response.create(**ASK).parse(),
    "raw client": lambda client: client.with_raw_response.chat.completions.create(**ASK).parse(),
    "streaming response": _streaming_response,
    "with_options": lambda client: client.with_options(timeout=30).chat.completions.create(**ASK),
    "beta": lambda client: client.beta.chat.completions.create(**ASK),
}


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_every_route_to_a_completion_is_checked(route, serve, client):
    serve(WRONG, RIGHT)
    assert route(client()).choices[0].message.content == RIGHT


def test_an_azure_client_keeps_its_deployment(serve, gate):
    serve(WRONG, RIGHT)
    endpoint = os.environ["OPENAI_BASE_URL"]
    azure = AzureOpenAI(azure_endpoint=endpoint, api_key="none", api_version="2024-10-21")
    raw = checked(azure, gate, facts=FACTS).chat.completions.with_raw_response.create(**ASK)
    assert raw.parse().choices[0].message.content == RIGHT
    assert raw.url.path == "/v1/openai/deployments/m/chat/completions"


def test_the_original_client_and_the_callers_messages_are_left_alone(serve, gate):
    model = serve(WRONG, RIGHT, WRONG)
    original, messages = OpenAI(), copy.deepcopy(MESSAGES)
    checked(original, gate, facts=FACTS).chat.completions.create(model="m", messages=messages, seed=7)
    assert messages == MESSAGES
    assert model.requests[1]["seed"] == 7
    assert original.chat.completions.create(**ASK).choices[0].message.content == WRONG


def test_a_second_gate_cannot_silently_replace_the_first(serve, gate, client):
    serve(RIGHT)
    with pytest.raises(TypeError, match="already checked"):
        checked(client(), gate)


def test_usage_counts_every_draft(serve, client):
    def reply(text):
        usage = {
            "prompt_tokens": 10,
            "total_tokens": 15,
            "completion_tokens_details": {"reasoning_tokens": 2},
        }
        return 200, {"choices": [{"message": {"content": text}}], "usage": usage}

    serve(reply(WRONG), reply(RIGHT))
    chunks = client().chat.completions.create(**ASK, stream=True, stream_options={"include_usage": True})
    *_, last = chunks
    assert (last.usage.total_tokens, last.usage.completion_tokens_details.reasoning_tokens) == (30, 4)


@pytest.mark.parametrize("route", [lambda client: client.chat.completions.create(**ASK), _streamed])
def test_tool_calls_pass_without_the_words_beside_them(route, serve, make_gate):
    def after_run():
        ran.append(True)

    ran, model = [], serve(tool_call("look_up", content="One moment.", invoice="A-1"))
    (choice,) = route(checked(OpenAI(), make_gate(plugins=[after_run]), facts=FACTS)).choices
    assert (choice.finish_reason, choice.message.content) == ("tool_calls", None)
    assert choice.message.tool_calls[0].function.arguments == '{"invoice": "A-1"}'
    assert (len(model.requests), ran) == (1, [])


def _after_the_tool(reply):
    return [*MESSAGES, reply.choices[0].message, {"role": "tool", "tool_call_id": "call_1", "content": "ok"}]


def test_a_tool_call_in_a_revision_does_not_reset_the_brakes(serve, client):
    model = serve(WRONG, tool_call("look_up"), WRONG)
    create = client().chat.completions.create
    messages = _after_the_tool(create(**ASK))
    with pytest.raises(NotAccepted, match="repeated"):
        create(model="m", messages=messages)
    assert [m["role"] for m in model.requests[2]["messages"]] == [
        "user",
        "assistant",
        "tool",
        "assistant",
        "user",
    ]


def test_the_next_turn_does_not_inherit_an_unfinished_run(serve, client):
    serve(WRONG, tool_call("look_up"), WRONG, RIGHT)
    create = client().chat.completions.create
    assert create(model="m", messages=_after_the_tool(create(**ASK)) + MESSAGES).lastlook["revisions"] == 1


@pytest.mark.parametrize(("fix", "calls"), [(False, 2), (True, 1)])
def test_a_structured_answer_is_checked_before_it_is_parsed(fix, calls, serve):
    model = serve('{"amount": 86400}', '{"amount": 46400}')
    client = checked(AsyncOpenAI(), Gate(bills_46400, fix=fix))

    async def parse():
        async with client:
            return await client.chat.completions.parse(**ASK, response_format=Bill)

    assert asyncio.run(parse()).choices[0].message.parsed == Bill(amount=46400)
    assert len(model.requests) == calls


@pytest.mark.parametrize("more", [{"n": 2}, {"extra_body": {"n": 2}}, {"modalities": ["text", "audio"]}])
def test_what_could_not_be_checked_is_not_asked_for(more, serve, client):
    model = serve(RIGHT)
    with pytest.raises(BadInput):
        client().chat.completions.create(**ASK, **more)
    assert not model.requests


def test_the_legacy_completions_are_refused(serve, client):
    serve(WRONG)
    with pytest.raises(BadInput, match="does not check 'completions'"):
        client().completions.create(model="m", prompt=TASK)


def test_a_choice_that_nobody_asked_for_is_dropped(serve, client):
    serve((200, {"choices": [{"message": {"content": RIGHT}}, {"message": {"content": WRONG}}]}))
    assert [c.message.content for c in client().chat.completions.create(**ASK).choices] == [RIGHT]


def test_thoughts_are_neither_checked_nor_passed_on(serve, client):
    serve(f"<think>{WRONG}</think>{RIGHT}")
    assert client().chat.completions.create(**ASK).choices[0].message.content == RIGHT


@pytest.mark.parametrize(
    "reply", [(200, "<html>Sign in</html>"), (200, {"error": "no credit"}), (200, {}), "", {"refusal": "No."}]
)
def test_a_reply_with_no_draft_is_not_accepted(reply, serve, client):
    serve(reply)
    with pytest.raises(NotAccepted, match="model_error"):
        client().chat.completions.create(**ASK, stream=True)


def test_facts_and_context_come_from_the_request(serve, make_gate):
    def before_draft(context):
        return f"Greet {context['user']}."

    model = serve(RIGHT)
    client = checked(
        OpenAI(),
        make_gate(plugins=[before_draft]),
        facts=lambda body: {"A-1": FACTS}[body["metadata"]["invoice"]],
        context=lambda body: {"user": body["user"]},
    )
    parts = [{"role": "user", "content": [{"type": "text", "text": TASK}]}]
    client.chat.completions.create(model="m", messages=parts, metadata={"invoice": "A-1"}, user="u7")
    assert "Greet u7." in model.requests[0]["messages"][0]["content"][1]["text"]


def test_conversations_with_the_same_call_id_do_not_share_a_run(serve, client):
    model = serve(WRONG, tool_call("look_up"), RIGHT)
    create = client().chat.completions.create
    messages = _after_the_tool(create(**ASK))
    create(model="m", messages=[{"role": "system", "content": "Another customer."}, *messages])
    assert WRONG not in str(model.requests[-1])


def test_a_parsed_response_is_checked(serve):
    serve('{"amount": 86400}', '{"amount": 46400}')
    response = checked(OpenAI(), Gate(bills_46400)).responses.parse(model="m", input=TASK, text_format=Bill)
    assert (response.output_parsed, response.lastlook["revisions"]) == (Bill(amount=46400), 1)


def test_a_responses_function_call_is_left_alone_and_its_run_goes_on(serve, client):
    serve(WRONG, tool_call("look_up", invoice="A-1"), WRONG)
    responses = client().responses
    with responses.stream(model="m", input=MESSAGES) as stream:
        pieces = [event.delta for event in stream if event.type.endswith("arguments.delta")]
        (call,) = stream.get_final_response().output
    assert [call.arguments] == pieces == ['{"invoice": "A-1"}']
    result = {"type": "function_call_output", "call_id": call.call_id, "output": "ok"}
    with pytest.raises(NotAccepted, match="repeated"):
        responses.create(model="m", input=[*MESSAGES, call, result])


def test_a_response_after_a_tool_that_the_server_ran_is_checked(serve, client):
    ran = [{"type": kind, "call_id": "1"} for kind in ("web_search_call", "shell_call", "shell_call_output")]
    message = {"type": "message", "content": [{"type": "output_text", "text": WRONG}]}
    serve((200, {"output": [*ran, message]}))
    with pytest.raises(NotAccepted, match="repeated"):
        client().responses.create(model="m", input=TASK)


@pytest.mark.parametrize("more", [{"background": True}, {"conversation": "conv_1"}])
def test_a_response_that_the_server_would_hand_out_later_is_refused(more, serve, client):
    serve(RIGHT)
    with pytest.raises(BadInput, match=next(iter(more))):
        client().responses.create(model="m", input=TASK, **more)
