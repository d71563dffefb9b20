from given import CODE, DESCRIBE, PROJECT, REMIND, Person

from lastlook import Gate, use


def reminder():
    gate = Gate(use("arithmetic", rules=["amount = total - paid"]), writer="m")
    return lambda facts: gate.run(REMIND, facts=facts).answer


def record():
    return Gate(use("schema", schema=Person), writer="m").run(DESCRIBE).values["schema"]


def code():
    return Gate(use("pytest", project=PROJECT, target="solution.py"), writer="m").run(CODE).answer


def stream(facts):
    import openai

    from lastlook_hooks.hosts.frameworks.openai import checked

    client = checked(openai.OpenAI(), Gate(use("arithmetic", rules=["amount = total - paid"])), facts=facts)
    for chunk in client.chat.completions.create(
        model="m", messages=[{"role": "user", "content": REMIND}], stream=True
    ):
        yield chunk.choices[0].delta.content or ""
