use crate::letters::to_png;

pub(crate) fn files() -> crate::Made {
    vec![("frame.png", to_png(FRAME, 2)), ("icons.png", crate::kitchen::icons())]
}

const FRAME: &str = "
    yyy.....yyy
    ywYfffffYwy
    yYYeeeeeYYy
    .feEEEEEef.
    .feEEEEEef.
    .feEEEEEef.
    .feEEEEEef.
    .feEEEEEef.
    yYYeeeeeYYy
    ywYfffffYwy
    yyy.....yyy
";
