pub(crate) fn files() -> crate::Made {
    Vec::new()
}
