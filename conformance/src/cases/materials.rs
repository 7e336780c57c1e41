//! Materials.

case_list! {}
