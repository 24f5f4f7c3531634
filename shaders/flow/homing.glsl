// Closes a loop. Each founder goes back to where it began, or is born there again, and all others make way. Each has a
// time of its own for that, so that no frame sees much change.
#include "flow/bodies.glsl"
#include "flow/carry.glsl"

uniform float framesLeft; // until the first comes again
uniform float mostHomingFrames;
uniform float homingSpread; // in frames

// A radius changes in a frame by this share of the least, and this share of itself.
const float leastGrowth = 0.125;
const float ownGrowth = 0.12;

float framesToGrow(float radius, FlowWay way) {
    return log(1.0 + ownGrowth * radius / (leastGrowth * way.least)) / log(1.0 + ownGrowth);
}

// Gives the least by which its radius must change in this frame.
float headHome(inout FlowBody body, inout vec3 centre, FlowWay way) {
    float lead = 3.0 + homingSpread * chanceOf(body.seed, 2u);
    float toVanish = framesToGrow(body.shown, way);
    vec3 home = CARRIED(carriesFromFirst, body.carrier, body.home.xyz);
    float homeRadius = body.home.w * SCALE_OF(carriesFromFirst);
    float start = min(framesToGrow(homeRadius, way) + lead + 1.0, mostHomingFrames);
    vec3 wayHome = shortest(home - centre);
    bool isNear = length(wayHome) < max(homeRadius, 2.0 * way.least);
    if (body.isFounder == 0u) {
        if (body.life != Life::Gone && framesLeft <= min(toVanish + lead, mostHomingFrames))
            body.life = Life::Dying;
        return body.shown / framesLeft;
    }
    if (body.life == Life::Gone && framesLeft <= start) {
        wayHome = vec3(0);
        centre = home;
        body.goal = homeRadius;
        body.life = Life::Homing;
    } else if (body.life != Life::Gone && body.life != Life::Homing && framesLeft <= start + toVanish) {
        body.life = !isNear ? Life::Dying : framesLeft <= start ? Life::Homing : body.life;
    }
    if (body.life != Life::Homing)
        return 2.0 * body.shown / framesLeft;
    centre += wayHome / (framesLeft + 1.0);
    body.goal += (homeRadius - body.goal) / max(framesLeft - 2.0, 1.0);
    return abs(body.goal - body.shown) / (framesLeft + 1.0);
}
