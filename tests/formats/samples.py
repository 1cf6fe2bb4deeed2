"""One lopsided nonogram and one Nurikabe, typed out in each format."""

import io

import fastgrid as fg

PICTURE = ["##.#", "....", "#..#"]
NONOGRAM = fg.Nonogram(rows=[[2, 1], [], [1, 1]], columns=[[1, 1], [1], [], [1, 1]])
NURIKABE = fg.Nurikabe([[3, 0, 0, 0], [0, 0, 0, -1], [0, 12, 0, 0]])

_LINE = "<line><count>{}</count><count>1</count></line>"
XML = f"""<?xml version="1.0"?>
<!DOCTYPE pbn SYSTEM "pbn.dtd">
<puzzleset><title>Set</title><author>&copy; Me</author>
<puzzle>
<clues type="columns">
{_LINE.format(1)}<line><count>1</count></line><line/>{_LINE.format(1)}
</clues>
<clues type="rows">{_LINE.format(2)}<line></line>{_LINE.format(1)}</clues>
</puzzle></puzzleset>
"""

NONOGRAMS = {
    "a.non": "width 4\nheight 3\nrows\n2,1\n0\n1,1\ncolumns\n1,1\n1\n0\n1,1\n",
    "blanks.non": "width 4\nheight 3\n\ncolumns\n1 1\n1\n\n1 1\n\nrows\n2 1\n\n1 1\n",
    "pbnsolve.non": "rows 3\n2, 1\n0\n1, 1\ncolumns 4\n1, 1\n1\n0\n1, 1\ngoal\n1101\n0000\n1001\n",
    "nonny.non": "rows 4\ncolumns 3\nrows\n2 1\n0\n1 1\ncolumns\n1 1\n1\n0\n1 1\n",
    "a.xml": XML,
    "goal.pbn": '<puzzleset><puzzle defaultcolor="white"><color name="white" char=" "/>\n'
    "<solution><image>\n|@@ @|\n|    |\n|@  @|\n</image></solution></puzzle></puzzleset>\n",
    "a.nin": "4 3\n2 1\n0\n1 1\n1 1\n1\n0\n1 1\n",
    "blanks.nin": "4 3\n2 1\n\n1 1\n1 1\n1\n\n1 1\n",
    "a.mk": "3 4\n2 1\n0\n1 1\n#\n1 1\n1\n0\n1 1\n",
    "mk.txt": "3 4\n2 1\n\n1 1\n#\n1 1\n1\n\n1 1\n",
    "cwd.txt": "3\n4\n2 1\n0\n1 1\n\n1 1\n1\n0\n1 1\n",
    "blanks.cwd": "3\n4\n2 1\n\n1 1\n\n1 1\n1\n\n1 1\n",
    "a.g": "A note: #1\n: rows\n2 1\n\n1 1\n: columns\n1 1\n1\n\n1 1\n: end\nmore 5\n",
    "red.g": "#d\n  r:*  red\n:\n2r 1r\n\n1r 1r\n:\n1r 1r\n1r\n\n1r 1r\n:\n",
    "tatham.txt": "4x3:1.1/1//1.1/2.1//1.1\n",
    "link.txt": "https://puzz.link/p?nonogram/4/3/111i1112h11\n",
    "pzprv3.txt": "pzprv3\nnonogram\n3\n4\n. . 1 1 . 1\n. . 1 . . c1\n"
    "2 1 . . . .\n. . . . . .\n1 1 . . . .\n",
    "janko.txt": "begin\npuzzle nonogram\nrows 3\ncols 4\nsolution\n"
    "x x - x\n- - - -\nx - - x\nmoves\nab,1;\nend\n",
    "labels.txt": "[begin]\npuzzle nonogram\n[clabels]\n1 1\n1\n0\n1 1\n[rlabels]\n2 1\n0\n1 1\n[end]\n",
    "typed.txt": "##.#\n....\n#..#\n",
    "spaced.txt": "x x - x\n- - - -\nx - - x\n",
    "bits.txt": "1101\n0000\n1001\n",
    "sheet.csv": "#,#,,#\n,,,\n#,,,#\n",
    "a.json": '{\n "columns": [[1, 1], [1], [0], [1, 1]],\n "rows": [[2, 1], [], [1, 1]]\n}\n',
    "nested.json": '[{"clues": {"rows": [[2, 1], [], [1, 1]], "columns": [[1, 1], [1], [], [1, 1]]}}]\n',
    "strings.json": '{"num_rows": 3, "num_cols": 4, "rows": [["2", "1"], ["0"], ["1", "1"]],\n'
    '"cols": [["1", "1"], ["1"], [], ["1", "1"]]}\n',
}
NURIKABES = {
    "pzprv3.txt": "pzprv3.1\nnurikabe\n3\n4\n3 . . .\n. # + -\n. 12 . .\nhistory:{\n",
    "slashes.txt": "pzprv3/nurikabe/3/4/3 . . . /. . . - /. 12 . . /\n",
    "file-link.txt": "https://puzz.link/p?pzprv3%0Anurikabe%0A3%0A4%0A"
    "3%20.%20.%20.%0A.%20.%20.%20-%0A.%2012%20.%20.\n",
    "janko.txt": "begin\npuzzle nurikabe\nrows 3\ncols 4\nproblem\n3 - - -\n- - - ?\n- 12 - -\nend\n",
    "numbers.txt": "3 4\n3 . . .\n. . . ?\n. 12 . .\n",
    "sheet.csv": "3,,,\n,,,?\n,12,,\n",
    "link.txt": "https://puzz.link/p?nurikabe/4/3/3l.gch\n",
    "a.jsonl": '{"kind":"nurikabe","clues":[[3,0,0,0],[0,0,0,-1],[0,12,0,0]]}\n',
}
SAMPLES = [(name, text, NONOGRAM) for name, text in NONOGRAMS.items()]
SAMPLES += [(name, text, NURIKABE) for name, text in NURIKABES.items()]


def read(data, name="stream", **options):
    stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
    stream.name = name
    return list(fg.read(stream, **options))


def written(puzzles, format):
    stream = io.StringIO()
    fg.write(puzzles, stream, format=format)
    return stream.getvalue()
