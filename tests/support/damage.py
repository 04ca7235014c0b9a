"""Lines of JSON that are nearly right."""

import json

from hypothesis import strategies as st

WORDS = ["4c", "Jh", "??", "cover", "cover 4c", "raise", "fold", "blind", "concede", "mineiro"]
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-1, 13)
    | st.floats()
    | st.sampled_from(WORDS)
    | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=4,
)


def _places(node):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _places(node[key])


@st.composite
def damaged(draw, lines):
    """One of the lines, with a value dropped, replaced, or copied from elsewhere in it."""
    document = json.loads(draw(lines))
    places = st.sampled_from(list(_places(document)))
    (node, key), (source, origin) = draw(places), draw(places)
    match draw(st.sampled_from(["drop", "replace", "copy"])):
        case "drop":
            del node[key]
        case "replace":
            node[key] = draw(values)
        case "copy":
            node[key] = json.loads(json.dumps(source[origin]))
    return json.dumps(document)
