"""A stand-in for an embedder: each topic is one direction, whatever its words."""

import re

TOPICS = [
    "分店|公司的基本情况|branches|firm",
    "vegetarian|dinner",
    "refund|money back",
    "shipping|delivery",
    "owe|outstanding",
]


def by_topic(texts):
    vectors = [[float(bool(re.search(topic, text, re.I))) for topic in TOPICS] for text in texts]
    return [[*vector, float(not any(vector))] for vector in vectors]
