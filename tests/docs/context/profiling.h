static void find_paths(void)
{
}
