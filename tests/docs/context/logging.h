static const int count = 12;
