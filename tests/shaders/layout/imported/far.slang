public Texture2D farMap;
