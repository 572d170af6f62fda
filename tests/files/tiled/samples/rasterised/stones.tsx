<?xml version="1.0" encoding="UTF-8"?>
<tileset name="stones" tilewidth="40" tileheight="72" tilecount="1" columns="0"><tile id="4" type="impassable"><image source="tall.png" width="40" height="72"/></tile></tileset>
