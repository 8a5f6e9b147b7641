"""Zips and workbooks that no program would write."""

from io import BytesIO
from struct import pack_into
from zipfile import ZIP_DEFLATED, ZipFile

_OFFICE = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_OFFICE}/spreadsheetml/2006/main"'


def zipped(entries):
    out = BytesIO()
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for name, data in entries.items():
            archive.writestr(name, data)
    return out.getvalue()


def lying(archive, size):
    """A zip whose last entry declares this size."""
    pack_into("<I", data := bytearray(archive), data.rindex(b"PK\x01\x02") + 24, size)
    return bytes(data)


def row(number, *texts):
    return f'<row r="{number}">' + "".join(f'<c t="inlineStr"><is><t>{one}</t></is></c>' for one in texts) + "</row>"


def book(rows, sheets=1, shared="", prolog=""):
    """All its sheets are one part, which has these rows."""
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml"
    parts = {"workbook": "sheet.main", "strings": "sharedStrings"}
    types = "".join(
        f'<Override PartName="/xl/{name}.xml" ContentType="{kind}.{one}+xml"/>' for name, one in parts.items()
    )
    listed = "".join(f'<sheet name="s{number}" sheetId="{number + 1}" r:id="one"/>' for number in range(sheets))
    related = f"{_OFFICE}/officeDocument/2006/relationships"
    return zipped(
        {
            "[Content_Types].xml": f'<Types xmlns="{_OFFICE}/package/2006/content-types">{types}</Types>',
            "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{related}"><sheets>{listed}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">'
            f'<Relationship Id="one" Type="{related}/worksheet" Target="sheet.xml"/></Relationships>',
            "xl/strings.xml": f"<sst {_MAIN}><si><t>{shared}</t></si></sst>",
            "xl/sheet.xml": f"{prolog}<worksheet {_MAIN}><sheetData>{rows}</sheetData></worksheet>",
        }
    )
