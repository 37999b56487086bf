"""Large graphs made by repeating the nodes of the corpus."""
import random
import re

from projects import SHARED


def corpus_nodes():
    nodes = []
    for path in sorted(SHARED.glob("corpus/clover/**/*.grf")):
        nodes += re.findall(r"<Node\s[^>]*/>|<Node\s.*?</Node>", path.read_text(), re.S)
    return nodes


def repeated_nodes(size, seed):
    """About `size` characters of nodes, each with an id of its own."""
    nodes, pick, parts, length = corpus_nodes(), random.Random(seed).choice, [], 0
    while length < size:
        parts.append(re.sub(r' id="\w+"', f' id="N{len(parts)}"', pick(nodes), count=1) + "\n")
        length += len(parts[-1])
    return "".join(parts)
