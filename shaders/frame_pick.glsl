// Chooses the frame that a playback shows.

void pickFrame(Playback playback, inout Frame frame)
{
}
