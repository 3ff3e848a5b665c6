<?xml version="1.0" encoding="UTF-8"?>
<tileset name="things" tilewidth="14" tileheight="14" tilecount="2" columns="0">
 <tile id="0"><image source="post.png" width="6" height="14"/></tile>
 <tile id="3"><image source="soft.png" width="14" height="10"/></tile>
</tileset>
