#pragma once
static const int included = 7;
