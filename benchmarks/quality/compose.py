"""The `compose` verifier on files that people wrote for real applications."""

from tests.data import public
from tests.verifiers.public_sets import TRUE_FAULTS, dokploy


def main():
    refused, accepted = dokploy(public("compose-dokploy"))
    held = [name for name, status in accepted.items() if status != "verified"]
    print(f"Of {len(refused)} files that Compose refuses, we fail {list(refused.values()).count('failed')}.")
    print(f"Of {len(accepted)} that it accepts, we do not verify {len(held)}:")
    for name in held:
        print(f"- {name}: {TRUE_FAULTS.get(name, 'a false alarm')}")
