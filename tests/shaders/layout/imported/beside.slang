public Texture2D besideMap;
