implementing order_of_parameters;

import beside;

Texture2D partMap;
