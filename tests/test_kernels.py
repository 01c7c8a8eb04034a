"""What Numba does not check for us: that cached code is current, and that annotations are true."""

import ast
from pathlib import Path

import pytest

from sixhop.kernels import jit

KERNELS = Path(jit.__file__).parent
SUBJECTS = sorted(file.parent.name for file in KERNELS.glob("*/__init__.py"))


def imported_files(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            base = getattr(node, "module", "")
            for module in [base, *(f"{base}.{alias.name}".strip(".") for alias in node.names)]:
                file = KERNELS.parents[1] / f"{module.replace('.', '/')}.py"
                if file.is_relative_to(KERNELS) and file.exists():
                    yield file


@pytest.mark.parametrize("subject", SUBJECTS)
def test_the_cache_key_covers_every_file_that_a_subject_imports(subject):
    sources = jit.sources(subject)
    imported = {file for text in sources.values() for file in imported_files(text)}
    assert set(sources) == imported | set((KERNELS / subject).glob("*.py"))


def test_a_change_to_a_parser_leaves_the_searches_compiled():
    assert not any(file.parent.name == "parse" for file in jit.sources("search"))
