"""The pieces of HTML that a notebook shows for a result."""

import base64
import html


def plain(content: str) -> str:
    """Keeps a notebook from reading what stands between two dollar signs as a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{content}</div>'


def text(lines: str) -> str:
    return f'<pre style="white-space: pre-wrap">{html.escape(lines)}</pre>'


def notes(notes: list[str]) -> str:
    return "".join(plain(f"<p><small>{html.escape(note)}</small></p>") for note in notes)


def picture(svg: str, description: str) -> str:
    """As an image, so that the styles of two animations on one page do not mix."""
    data = base64.b64encode(svg.encode()).decode()
    return f'<div><img alt="{description}" src="data:image/svg+xml;base64,{data}"></div>'
