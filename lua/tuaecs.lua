--- The name under which programs written for Tua find the simple ECS.
return (require("tecs.simple"))
