"""Builds rustdoc's pages and lists the public API that they show, with the feature that it needs.

The pages are read because stable Rust writes no JSON of them.
"""

import html
import json
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

HEADERS = re.compile(
    r'<h3 class="code-header">(?P<impl>impl.*?)</h3>'
    r'|<h4 class="code-header">(?P<member>.*?)</h4>',
    re.DOTALL,
)
# No program on stable Rust can name these, and they change with the compiler.
UNSTABLE_TRAITS = re.compile(r"\b(Freeze|UnsafeUnpin|StructuralPartialEq|TrivialClone) for ")


def plain(markup: str) -> str:
    """Code on one line, without what a caller cannot notice: arguments' names and layout."""
    markup = re.sub(r'<a [^>]*class="tooltip".*?</a>|<summary.*?</summary>', "", markup)
    text = html.unescape(re.sub(r"<[^>]*>", "", markup.replace("<div", " <div")))
    text = " ".join(text.replace("/* private fields */", "..").split())
    text = re.sub(r"\( ", "(", re.sub(r", ?(?=\)|$)", "", text))
    if re.search(r"\bfn ", text):
        text = re.sub(r"(?<=\(|\s)(mut )?[a-z_][a-z_0-9]*: ", "", text)
    return text


def section(page: str, name: str) -> str:
    found = re.search(
        f'<h2 id="{name}".*?(?=<h2 id="[^"]*" class="[^"]*section-header|$)', page, re.S
    )
    return found[0] if found else ""


def members(markup: str) -> list[str]:
    return [plain(found["member"]) for found in HEADERS.finditer(markup) if found["member"]]


def declaration(kind: str, page: str) -> Iterator[str]:
    [code] = re.findall(r'<pre class="rust item-decl">(.*?)</pre>', page, re.DOTALL)
    text = plain(re.sub(r'<div class="code-attribute">.*?</div>', "", code))
    # Callers cannot tell whether private fields have names.
    yield text.partition("{")[0].replace("(..)", "").strip(" ,;")
    # Users can match, build or implement these, so an addition breaks them too.
    is_closed = "#[non_exhaustive]" not in code and "private fields" not in code
    if kind in ("struct", "enum") and is_closed:
        yield f"is exactly {text}"
    if kind == "trait":
        required = re.findall(
            r'id="(?:tymethod|associated\w+)\.(\w+)"',
            "".join(
                section(page, f"required-{part}")
                for part in ("associated-consts", "associated-types", "methods")
            ),
        )
        yield f"requires exactly [{', '.join(sorted(required))}]"
        if "<b>not</b>" not in section(page, "dyn-compatibility"):
            yield "is dyn compatible"
        for part in re.findall(r'<h2 id="((?:required|provided)-[a-z-]+)"', page):
            yield from members(section(page, part))
    for field in re.findall(r'id="structfield\..*?<code>(.*?)</code>', page, re.DOTALL):
        yield f"field {plain(field)}"
    for variant in re.findall(
        r'<h3 class="code-header">(.*?)</h3>', section(page, "variants"), re.S
    ):
        yield f"variant {plain(variant)}"


def implementations(page: str) -> Iterator[str]:
    block = ""
    for found in HEADERS.finditer(section(page, "implementations")):
        if found["impl"]:
            block = plain(found["impl"])
            continue
        member = plain(found["member"])
        # A function may become `const`, but not cease to be.
        yield f"{block}: {member.replace('const fn', 'fn')}"
        yield f"{block}: {member}"
    for part in ("trait-implementations", "synthetic-implementations", "foreign-impls"):
        for found in HEADERS.finditer(section(page, part)):
            if found["impl"]:
                block = plain(found["impl"])
                if not UNSTABLE_TRAITS.search(block) and not re.search(r"!\w+ for ", block):
                    yield block
            elif (member := plain(found["member"])).startswith("type "):
                yield f"{block}: {member}"


def facts(folder: Path) -> Iterator[str]:
    """Follows the modules' own lists, since a folder keeps the pages of items that are gone."""
    index = (folder / "index.html").read_text(encoding="utf-8")
    for export in re.findall(r'id="reexport\.[^>]*><code>(.*?)</code>', index):
        yield plain(export)
    for kind, link in re.findall(r'<dt><a class="(\w+)" href="([^"]+)"', index):
        if kind == "mod":
            module = Path(link).parent
            yield from (f"{module}::{fact}" for fact in facts(folder / module))
            continue
        page, name = (folder / link).read_text(encoding="utf-8"), link.split(".")[1]
        for fact in (*declaration(kind, page), *implementations(page)):
            yield f"{name}: {fact}"


def document(features: str) -> Path:
    command = ["cargo", "doc", "--locked", "--no-deps", "--message-format=json-render-diagnostics"]
    command += ["--no-default-features", "--features", features]
    messages = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    files = (Path(file) for line in messages for file in json.loads(line).get("filenames", []))
    return next(file.parent for file in files if file.name == "index.html")


listed: set[str] = set()
for feature in ("", "serde", "analysis"):
    added = set(facts(document(feature))) - listed
    listed |= added
    print(*(f"[{feature or 'no_std'}] {fact}" for fact in added), sep="\n")
