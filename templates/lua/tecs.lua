return {
    name = "@NAME@",
}
