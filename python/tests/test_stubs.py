import ast
from pathlib import Path

from nanobind.stubgen import StubGen

import magnetar
from magnetar import _engine


def declarations(text):
    kinds = ast.ClassDef | ast.FunctionDef
    return [ast.unparse(node) for node in ast.parse(text).body if isinstance(node, kinds)]


def test_the_stub_is_the_modules():
    """To renew it, see "Changing the package" in docs/python.md."""
    generator = StubGen(_engine)
    generator.put(_engine)
    package = Path(magnetar.__file__).parent
    assert declarations((package / "_engine.pyi").read_text()) == declarations(generator.get())
    assert (package / "py.typed").exists()
