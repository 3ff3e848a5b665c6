<?xml version="1.0" encoding="UTF-8"?>
<tileset name="small" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="4" columns="2">
 <image source="small.png" trans="ff00ff" width="20" height="20"/>
</tileset>
