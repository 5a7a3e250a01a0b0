#pragma once
count += 10000;
