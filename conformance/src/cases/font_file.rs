//! Writes the small font that the cases use, in both formats, so that the suite needs no font file.
//!
//! An em is eight cells. Glyphs stand on the baseline, and each is followed by a cell of space.

use verbatick_draw::Font;

const CELL: i16 = 100;

/// Each glyph's character, and its rows of cells from the top. Characters are in order, and glyph 0 is empty.
const GLYPHS: [(char, &str); 15] = [
    (' ', "..."),
    ('A', ".#. #.# ### #.# #.#"),
    ('H', "#.# #.# ### #.# #.#"),
    ('L', "#.. #.. #.. #.. ###"),
    ('O', "...... ...... ...... ...... ...... ......"),
    ('T', "### .#. .#. .#. .#."),
    ('f', ".## .#. ### .#. .#."),
    ('i', "# . # # #"),
    ('א', "#..# .#.# #.#. #..#"),
    ('ב', "###. ..#. ..#. ####"),
    ('ג', "##. .#. .#. #.#"),
    ('、', "....... #...... .#....."),
    ('日', ".#####. .#...#. .#####. .#...#. .#...#. .#####."),
    ('本', "...#... ####### ..###.. .#.#.#. #.###.# ...#..."),
    ('ﬁ', ".### .#.. #### .#.# .#.#"),
];

/// `O` is no cells, but a disc this many in radius, which touches the baseline and the glyph's left side.
pub(super) const DISC_RADIUS: i16 = 3;

/// The column and the row of each cell of a glyph. Rows count down from the baseline, so all are below zero.
pub(super) fn cells(character: char) -> impl Iterator<Item = (i16, i16)> {
    let rows = GLYPHS[usize::from(id(character)) - 1].1.rsplit(' ').zip(1..);
    rows.flat_map(|(row, up): (&str, i16)| row.match_indices('#').map(move |(column, _)| (column as i16, -up)))
}

fn id(character: char) -> u16 {
    GLYPHS.iter().position(|glyph| glyph.0 == character).expect("the font has the character") as u16 + 1
}

fn words<T: Into<i32>>(numbers: impl IntoIterator<Item = T>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number.into() as u16).to_be_bytes()).collect()
}

/// The corners of each cell, with Y up.
fn squares(character: char) -> impl Iterator<Item = [[i16; 2]; 4]> {
    cells(character).map(|(x, y)| [[0, 0], [1, 0], [1, 1], [0, 1]].map(|[dx, dy]| [(x + dx) * CELL, -(y + dy) * CELL]))
}

/// It kerns `LT` by one cell, and has a ligature for `fi`. Its disc is empty.
pub(super) fn true_type() -> Font {
    let (mut glyphs, mut places) = (Vec::new(), vec![0, 0]);
    for (character, _) in GLYPHS {
        let points: Vec<_> = squares(character).flatten().collect();
        if let Some(left) = points.iter().map(|point| point[0]).min() {
            let count = points.len() as i16 / 4;
            glyphs.extend(words([count, left, 0, 8 * CELL, 8 * CELL]));
            glyphs.extend(words((0..count).map(|square| 4 * square + 3).chain([0])));
            glyphs.extend(vec![1; points.len()]);
            for axis in 0..2 {
                glyphs.extend(words(
                    points.iter().scan(0, |last, at| Some(at[axis] - std::mem::replace(last, at[axis]))),
                ));
            }
        }
        places.push(glyphs.len() as u16 / 2);
    }
    file([0, 1, 0, 0], [(*b"glyf", glyphs), (*b"loca", words(places))])
}

/// The same in CFF outlines, with a disc of four cubic curves.
pub(super) fn open_type() -> Font {
    const MOVE: u8 = 21;
    const LINE: u8 = 5;
    const CURVE: u8 = 8;
    const END: u8 = 14;
    let program = |character: char| {
        let (mut program, mut last) = (Vec::new(), [0; 2]);
        let mut go = |points: &[[i16; 2]], operator: u8| {
            for step in points.iter().flat_map(|at| [0, 1].map(|i| at[i] - std::mem::replace(&mut last[i], at[i]))) {
                program.extend([28].into_iter().chain(step.to_be_bytes()));
            }
            program.push(operator);
        };
        for square in squares(character) {
            go(&square[..1], MOVE);
            go(&square[1..], LINE);
        }
        if character == 'O' {
            let radius = DISC_RADIUS * CELL;
            let handle = (f32::from(radius) * 0.5523).round() as i16;
            go(&[[2 * radius, radius]], MOVE);
            for [cos, sin] in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
                let turned = |[x, y]: [i16; 2]| [radius + x * cos - y * sin, radius + x * sin + y * cos];
                go(&[[radius, handle], [handle, radius], [0, radius]].map(turned), CURVE);
            }
        }
        [program, vec![END]].concat()
    };
    let index = |items: &[Vec<u8>]| {
        let ends = (0..=items.len()).map(|count| 1 + items[..count].concat().len() as u16);
        [words([items.len() as u16]), vec![2], words(ends), items.concat()].concat()
    };
    // The header, the name, where the programs are, and no strings or subroutines.
    let start = |programs: usize| {
        let top = [vec![28], words([programs as u16]), vec![17]].concat();
        [vec![1, 0, 4, 2], index(&[b"Cells".to_vec()]), index(&[top]), words([0, 0])].concat()
    };
    let programs: Vec<_> = [' '].into_iter().chain(GLYPHS.map(|glyph| glyph.0)).map(program).collect();
    file(*b"OTTO", [(*b"CFF ", [start(start(0).len()), index(&programs)].concat())])
}

fn file(kind: [u8; 4], outlines: impl IntoIterator<Item = ([u8; 4], Vec<u8>)>) -> Font {
    let (count, em) = (GLYPHS.len() as i32 + 1, i32::from(8 * CELL));
    let metrics = GLYPHS.iter().flat_map(|(character, rows)| {
        let (width, left) = (rows.find(' ').unwrap_or(rows.len()), cells(*character).map(|cell| cell.0).min());
        [(width as i16 + 1) * CELL, left.unwrap_or(0) * CELL]
    });
    let ranges = GLYPHS.iter().flat_map(|glyph| [0, glyph.0 as u16, 0, glyph.0 as u16, 0, id(glyph.0)]);
    let tag = |name: &[u8; 4]| [0, 2].map(|at| u16::from_be_bytes([name[at], name[at + 1]]));
    // One script, whose one feature has one look-up, which makes one ligature.
    let substitutions = [
        &[1, 0, 10, 30, 44][..],
        &[&[1][..], &tag(b"DFLT"), &[8, 4, 0, 0, 0xffff, 1, 0]].concat(),
        &[&[1][..], &tag(b"liga"), &[8, 0, 1, 0]].concat(),
        &[1, 4, 4, 0, 1, 8],
        &[1, 8, 1, 14, 1, 1, id('f'), 1, 4, id('ﬁ'), 2, id('i')],
    ];
    let mut tables = vec![
        (
            *b"head",
            words([1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 0, em].into_iter().chain([0; 10]).chain([em, em, 0, 8, 2, 0, 0])),
        ),
        (*b"hhea", words([1, 0, em, -em / 4, 0, em].into_iter().chain([0; 11]).chain([count]))),
        (*b"maxp", words([1, 0, count, 256, 64].into_iter().chain([0; 11]))),
        (*b"hmtx", words([0, 0].into_iter().chain(metrics))),
        (*b"cmap", [words([0, 1, 3, 10, 0, 12, 12, 0, 0, 4 + 12 * count, 0, 0, 0, count - 1]), words(ranges)].concat()),
        (*b"name", words([0, 0, 6])),
        (*b"kern", words([0, 1, 0, 20, 1, 1, 6, 0, 0, id('L'), id('T'), (-CELL).cast_unsigned()])),
        (*b"GSUB", words(substitutions.concat())),
    ];
    tables.extend(outlines);
    tables.sort();

    let (mut directory, mut contents) = ([kind.to_vec(), words([tables.len() as u16, 0, 0, 0])].concat(), Vec::new());
    for (tag, table) in &tables {
        let offset = 12 + 16 * tables.len() + contents.len();
        directory.extend(tag.iter().copied().chain(words([0, 0, 0, offset as u16, 0, table.len() as u16])));
        contents.extend(table);
        contents.resize(contents.len().next_multiple_of(4), 0);
    }
    Font::from_bytes([directory, contents].concat()).expect("the suite's font is valid")
}
