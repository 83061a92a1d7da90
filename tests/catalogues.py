"""Bring each catalogue into line with the template, in its order: `make catalogues`."""

from babel.messages.pofile import read_po, write_po

from bot.languages import FOLDER


def read(path):
    with path.open(encoding="utf-8-sig") as source:
        return read_po(source)


if __name__ == "__main__":
    for path in sorted(FOLDER.glob("*.po")):
        catalogue = read(path)
        catalogue.update(
            read(FOLDER / "messages.pot"), no_fuzzy_matching=True, update_creation_date=False
        )
        # Babel would fill the header with placeholders, so the file's own is kept.
        header = path.read_text("utf-8-sig").partition("\n\n")[0]
        with path.open("wb") as target:
            target.write(f"{header}\n\n".encode())
            write_po(
                target, catalogue, 100, no_location=True, omit_header=True, ignore_obsolete=True
            )
        forms = (m.string if m.pluralizable else [m.string] for m in catalogue)
        print(f"{path.name}: {sum(not all(each) for each in forms)} to translate")
