"""Where each language's edition comes from, and where it goes."""

from course_lib.language import SOURCE, languages

NOTEBOOKS = ("notebooks", "exercises", "solutions", "instructors")


def folder(language: str) -> str:
    """What an edition adds to a path: in the site, and in each folder of notebooks."""
    return "" if language == SOURCE else f"{language}/"


def front_page(language: str) -> str:
    return "README" if language == SOURCE else f"README.{language}"


def sources(language: str) -> list[str]:
    """The files of an edition, as patterns. The manual is not translated."""
    manual = ["CHANGELOG.md", "docs/**.md", "docs/**.rst"] if language == SOURCE else []
    notebooks = [f"{name}/{folder(language)}*.ipynb" for name in NOTEBOOKS]
    return [f"{front_page(language)}.md", *notebooks, *manual]


def language_of(page: str) -> str:
    owners = (x for x in languages() if page == front_page(x) or x in page.split("/"))
    return next(owners, SOURCE)


def way(start: str, end: str) -> str:
    """The path from the top of one edition to the top of another."""
    return ("../" if folder(start) else "") + folder(end)
