implementing order_of_parameters;

Texture2D partMap;
